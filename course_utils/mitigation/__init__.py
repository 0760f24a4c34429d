"""Bias mitigation methods as scikit-learn estimators, and a way to compare them.

`compare` takes any estimator. A class named `...Adapter` runs a method of Fairlearn
or AIF360; the others are implemented here. All take text and missing values.
"""

from course_utils.mitigation.adversarial import AdversarialDebiaser
from course_utils.mitigation.aif360_support import quiet_aif360, to_aif360
from course_utils.mitigation.comparison import Comparison
from course_utils.mitigation.inprocessing import (
    ExponentiatedGradientAdapter,
    GerryFairAdapter,
    GridSearchAdapter,
    MetaFairAdapter,
    PrejudiceRemoverAdapter,
)
from course_utils.mitigation.postprocessing import (
    CalibratedEqOddsAdapter,
    EqOddsAdapter,
    RejectOptionAdapter,
    ThresholdOptimizerAdapter,
)
from course_utils.mitigation.preprocessing import (
    CorrelationRemoverAdapter,
    DisparateImpactRemoverAdapter,
    LFRAdapter,
    Massaging,
    ReweighingAdapter,
    UniformSampling,
)
from course_utils.mitigation.runner import compare
from course_utils.mitigation.thresholds import GroupThresholds

__all__ = [
    "AdversarialDebiaser",
    "CalibratedEqOddsAdapter",
    "Comparison",
    "CorrelationRemoverAdapter",
    "DisparateImpactRemoverAdapter",
    "EqOddsAdapter",
    "ExponentiatedGradientAdapter",
    "GerryFairAdapter",
    "GridSearchAdapter",
    "GroupThresholds",
    "LFRAdapter",
    "Massaging",
    "MetaFairAdapter",
    "PrejudiceRemoverAdapter",
    "RejectOptionAdapter",
    "ReweighingAdapter",
    "ThresholdOptimizerAdapter",
    "UniformSampling",
    "compare",
    "quiet_aif360",
    "to_aif360",
]
