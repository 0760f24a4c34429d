"""What every adapter promises about its input."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC

from course_utils import mitigation
from course_utils.common.errors import InputError
from course_utils.mitigation.mitigator import Mitigator

EXPORTED = vars(mitigation).values()
ADAPTERS = [x for x in EXPORTED if isinstance(x, type) and issubclass(x, Mitigator)]
SLOW = {
    mitigation.PrejudiceRemoverAdapter,
    mitigation.MetaFairAdapter,
    mitigation.LFRAdapter,
}
QUICK = [adapter for adapter in ADAPTERS if adapter not in SLOW]


@pytest.mark.parametrize("adapter", ADAPTERS)
def test_unusable_groups_are_named_with_a_fix(adapter, people):
    X, y, groups = people(200)
    faults = {
        r"Group 'f' has only the label 0.*merge": (y.where(groups == "m", 0), groups),
        r"group is missing for 1 of 200.*fillna": (y, groups.mask(groups.index == 5)),
        r"label is missing.*group 'f'.*Drop": (y.where(groups == "m"), groups),
        r"in group 'all'.*two groups": (y, ["all"] * 200),
        r"'N'.*Code the positive class": (y.map({0: "N", 1: "Y"}), groups),
        r"sensitive_features has 199": (y, groups[1:]),
        r"different orders": (y, groups[::-1]),
    }
    for message, (labels, sensitive) in faults.items():
        with pytest.raises(InputError, match=message):
            adapter().fit(X, labels, sensitive_features=sensitive)


@pytest.mark.parametrize("adapter", QUICK)
def test_a_fitted_adapter_is_repeatable_and_honest_about_the_group(adapter, people):
    (X, y, groups), new = people(300), people(60, seed=1)
    X, y, groups = (part.set_axis(range(900, 0, -3)) for part in (X, y, groups))
    before = np.random.get_state()[1].copy()  # noqa: NPY002
    model = adapter(random_state=1).fit(X, y, sensitive_features=groups)
    twin = pickle.loads(pickle.dumps(clone(model).fit(X, y, sensitive_features=groups)))
    decisions = model.predict(new.X, sensitive_features=new[2])

    assert np.array_equal(decisions, twin.predict(new.X, sensitive_features=new[2]))
    assert np.array_equal(before, np.random.get_state()[1])  # noqa: NPY002
    if adapter.needs_group_to_predict:
        with pytest.raises(InputError, match="at decision time"):
            model.predict(new.X)
        with pytest.raises(InputError, match=r"Group 'x' was not in.*merge"):
            model.predict(new.X, sensitive_features=new[2].replace("f", "x"))
    else:
        assert np.array_equal(decisions, model.predict(new.X))


@pytest.mark.parametrize("adapter", [a for a in ADAPTERS if a.two_groups_only])
def test_a_third_group_is_refused_by_name(adapter, people):
    X, y, groups = people(300, groups="fmx")
    with pytest.raises(InputError, match="there are 3: 'f', 'm', 'x'"):
        adapter().fit(X, y, sensitive_features=groups)


def test_several_attributes_mean_their_intersections(people):
    X, y, groups = people(400)
    both = pd.DataFrame({"sex": groups, "job": X["job"]})
    model = mitigation.GroupThresholds().fit(X, y, sensitive_features=both)
    assert list(model.thresholds_) == ["f & desk", "f & yard", "m & desk", "m & yard"]


def test_a_group_absent_from_validation_is_named(people):
    X, y, groups = people(300, groups="fmx")
    with pytest.raises(InputError, match="nobody from group 'x'"):
        mitigation.ThresholdOptimizerAdapter().fit(
            X, y, sensitive_features=groups, validation=people(100)
        )


@pytest.mark.parametrize(
    ("adapter", "message"),
    [
        (
            mitigation.ReweighingAdapter(KNeighborsClassifier()),
            "no sample_weight.*UniformSampling",
        ),
        (mitigation.EqOddsAdapter(LinearSVC()), "CalibratedClassifierCV"),
        (
            mitigation.ExponentiatedGradientAdapter(criterion="equalised_odds"),
            "mean 'equalized_odds'",
        ),
        (mitigation.GroupThresholds(max_gap=5), "from 0 to 1"),
    ],
)
def test_settings_that_cannot_work_are_explained(adapter, message, people):
    X, y, groups = people(200)
    with pytest.raises(InputError, match=message):
        adapter.fit(X, y, sensitive_features=groups)
