"""Each adapter against its library called directly, on the same rows and seed."""

import logging
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from fairlearn import reductions
from fairlearn.postprocessing import ThresholdOptimizer
from fairlearn.preprocessing import CorrelationRemover
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import mitigation
from course_utils.mitigation.preprocessing import independence_weights
from course_utils.models import preprocessor

with mitigation.quiet_aif360():
    from aif360.algorithms import inprocessing, postprocessing, preprocessing
    from aif360.datasets import BinaryLabelDataset

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

SEED = 7
SIDES = {"privileged_groups": [{"male": 1}], "unprivileged_groups": [{"male": 0}]}


def logistic():
    return LogisticRegression(max_iter=1000)


@pytest.fixture(scope="module")
def parts(people):
    raw = [people(size, seed) for seed, size in enumerate([400, 300, 300])]
    encoder = preprocessor().fit(raw[0].X)
    return [
        SimpleNamespace(raw=rows, X=encoder.transform(rows.X), y=rows.y, sex=rows[2])
        for rows in raw
    ]


def dataset(part, columns=slice(None)):
    table = part.X.iloc[:, columns].assign(male=1 * (part.sex == "m"), y=part.y)
    return BinaryLabelDataset(
        df=table, label_names=["y"], protected_attribute_names=["male"]
    )


def scored(part, train):
    data = dataset(part)
    data.scores = logistic().fit(train.X, train.y).predict_proba(part.X)[:, [1]]
    data.labels = 1.0 * (data.scores >= 0.5)
    return data


def reweighing(train, _, test):
    weights = preprocessing.Reweighing(**SIDES).fit_transform(dataset(train))
    return logistic().fit(train.X, train.y, weights.instance_weights).predict(test.X)


def correlation_remover(train, _, test):
    old, new = (part.X.assign(male=1.0 * (part.sex == "m")) for part in (train, test))
    remover = CorrelationRemover(sensitive_feature_ids=["male"], alpha=0.8).fit(old)
    return (
        logistic().fit(remover.transform(old), train.y).predict(remover.transform(new))
    )


def disparate_impact_remover(train, _, test):
    def repaired(part):
        remover = preprocessing.DisparateImpactRemover(repair_level=0.9)
        numbers = remover.fit_transform(dataset(part, slice(2))).features[:, :2]
        return np.hstack([numbers, part.X.iloc[:, 2:]])

    return logistic().fit(repaired(train), train.y).predict(repaired(test))


def lfr(train, _, test):
    model = preprocessing.LFR(**SIDES, k=2, Az=0.5, seed=SEED).fit(dataset(train))
    return model.transform(dataset(test)).labels


def exponentiated_gradient(train, _, test):
    odds = reductions.EqualizedOdds(difference_bound=0.02)
    model = reductions.ExponentiatedGradient(logistic(), odds)
    model.fit(train.X, train.y, sensitive_features=train.sex)
    return model.predict(test.X, random_state=SEED)


def grid_search(train, _, test):
    model = reductions.GridSearch(
        logistic(), reductions.DemographicParity(), grid_size=9
    )
    model.fit(train.X, train.y, sensitive_features=train.sex)
    return model.predict(test.X)


def prejudice_remover(train, _, test):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        model = inprocessing.PrejudiceRemover(eta=5).fit(dataset(train))
        labels = model.predict(dataset(test)).labels
    Path(model.model_name).unlink()
    return labels


def meta_fair(train, _, test):
    old, new = dataset(train), dataset(test)
    old.features, new.features = train.X.to_numpy(), test.X.to_numpy()
    old.feature_names = new.feature_names = list(train.X)
    model = inprocessing.MetaFairClassifier(tau=0.3, type="sr", seed=SEED).fit(old)
    return model.predict(new).labels


def gerry_fair(train, _, test):
    model = inprocessing.GerryFairClassifier(C=1, gamma=0.005, fairness_def="FN")
    return model.fit(dataset(train)).predict(dataset(test)).labels


def threshold_optimizer(train, tuning, test):
    model = ThresholdOptimizer(
        estimator=logistic().fit(train.X, train.y),
        constraints="equalized_odds",
        prefit=True,
    ).fit(tuning.X, tuning.y, sensitive_features=tuning.sex)
    return model.predict(test.X, sensitive_features=test.sex, random_state=SEED)


def tuned(rule, train, tuning, test):
    rule.fit(dataset(tuning), scored(tuning, train))
    return rule.predict(scored(test, train)).labels


def reject_option(train, tuning, test):
    low, high = np.quantile(scored(tuning, train).scores, [0.02, 0.98])
    rule = postprocessing.RejectOptionClassification(
        **SIDES,
        low_class_thresh=low,
        high_class_thresh=high,
        num_class_thresh=6,
        num_ROC_margin=12,
    )
    return tuned(rule, train, tuning, test)


def eq_odds(*parts):
    return tuned(postprocessing.EqOddsPostprocessing(**SIDES, seed=SEED), *parts)


def calibrated_eq_odds(*parts):
    rule = postprocessing.CalibratedEqOddsPostprocessing(
        **SIDES, cost_constraint="fpr", seed=SEED
    )
    return tuned(rule, *parts)


DIRECTLY = {
    reweighing: mitigation.ReweighingAdapter(),
    correlation_remover: mitigation.CorrelationRemoverAdapter(alpha=0.8),
    disparate_impact_remover: mitigation.DisparateImpactRemoverAdapter(
        repair_level=0.9
    ),
    lfr: mitigation.LFRAdapter(k=2, parity_weight=0.5),
    exponentiated_gradient: mitigation.ExponentiatedGradientAdapter(
        criterion="equalized_odds", bound=0.02
    ),
    grid_search: mitigation.GridSearchAdapter(grid_size=9),
    prejudice_remover: mitigation.PrejudiceRemoverAdapter(eta=5),
    meta_fair: mitigation.MetaFairAdapter(tau=0.3),
    gerry_fair: mitigation.GerryFairAdapter(C=1),
    threshold_optimizer: mitigation.ThresholdOptimizerAdapter(
        criterion="equalized_odds"
    ),
    reject_option: mitigation.RejectOptionAdapter(grid=(6, 12)),
    eq_odds: mitigation.EqOddsAdapter(),
    calibrated_eq_odds: mitigation.CalibratedEqOddsAdapter(cost="fpr"),
}


@pytest.mark.slow
@pytest.mark.parametrize("direct", DIRECTLY, ids=lambda direct: direct.__name__)
def test_an_adapter_decides_as_its_library_does(direct, parts):
    train, tuning, test = parts
    # Each person comes many times to a randomised method, to show their chance.
    times = 400 if DIRECTLY[direct].randomised else 1
    rows = test.raw.take(np.tile(np.arange(len(test.y)), times))
    encoded = pd.concat([test.X] * times, ignore_index=True)
    test = SimpleNamespace(raw=rows, X=encoded, y=rows.y, sex=rows[2])
    adapter = DIRECTLY[direct].set_params(random_state=SEED)
    extra = {"validation": tuning.raw} if hasattr(adapter, "_scores") else {}
    adapter.fit(train.raw.X, train.y, sensitive_features=train.sex, **extra)
    decisions = adapter.predict(test.raw.X, sensitive_features=test.sex)

    ours, theirs = (
        np.reshape(one, (times, -1)).mean(axis=0)
        for one in (decisions, direct(train, tuning, test))
    )
    assert np.abs(ours - theirs).max() < 0.14  # four standard errors of 400 draws each
    assert abs(np.mean(ours - theirs)) < 0.003
    assert 0 < decisions.mean() < 1
    assert (decisions != logistic().fit(train.X, train.y).predict(test.X)).any()


def test_weights_for_many_groups_are_expected_over_observed(people):
    _, y, groups = people(300, groups="fmxz")
    observed = pd.crosstab(groups, y)
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / len(y)
    by_cell = (expected / observed).stack()
    by_hand = [by_cell[cell] for cell in zip(groups, y, strict=True)]
    assert np.allclose(independence_weights(y, groups), by_hand, rtol=1e-12)


def test_weights_reach_the_last_step_of_a_pipeline(parts):
    train = parts[0]
    pipeline = make_pipeline(
        StandardScaler(with_mean=False, with_std=False), logistic()
    )
    search = GridSearchCV(pipeline, {"logisticregression__C": [1]})
    nested, searched, plain = (
        mitigation.ReweighingAdapter(estimator, encode=True).fit(
            *train.raw[:2], sensitive_features=train.sex
        )
        for estimator in (pipeline, search, None)
    )
    assert np.allclose(searched.model_.best_estimator_[-1].coef_, plain.model_.coef_)
    assert np.allclose(nested.model_[-1].coef_, plain.model_.coef_)


class Recorder(LogisticRegression):
    def fit(self, X, y):
        self.rows_ = X.index
        return super().fit(X, y)


def test_resampling_gives_each_group_the_overall_rate_and_keeps_its_size(people):
    X, y, groups = people(900, groups="fmx")
    model = mitigation.UniformSampling(Recorder(), encode=True).fit(
        X, y, sensitive_features=groups
    )
    rows = model.model_.rows_
    seen = y[rows].groupby(groups[rows].to_numpy())
    assert np.allclose(seen.mean(), y.mean(), atol=0.003)
    assert np.allclose(seen.size(), y.groupby(groups).size(), atol=1)


def test_relabelling_flips_the_fewest_and_nearest_labels(parts):
    train = parts[0]
    model = mitigation.Massaging().fit(*train.raw[:2], sensitive_features=train.sex)
    change = model.labels_ - train.y
    scores = logistic().fit(train.X, train.y).predict_proba(train.X)[:, 1]
    assert np.allclose(
        model.labels_.groupby(train.sex).mean(), train.y.mean(), atol=0.003
    )
    assert change.groupby(train.sex).agg(set).to_dict() == {"f": {0, 1}, "m": {0, -1}}
    passed_over = (train.sex == "f") & (model.labels_ == 0)
    kept = (train.sex == "m") & (model.labels_ == 1)
    assert scores[change == 1].min() > scores[passed_over].max()
    assert scores[change == -1].max() < scores[kept].min()


@pytest.mark.slow
def test_aif360_imports_in_silence_and_leaves_logging_as_it_was():
    script = (
        "import logging\n"
        "from course_utils.mitigation import quiet_aif360\n"
        "with quiet_aif360(): import aif360.algorithms.inprocessing\n"
        "print(logging.root.handlers, logging.root.manager.disable)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == (f"[] {logging.NOTSET}\n", "")
