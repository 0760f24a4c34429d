import pickle

import pytest

from course_utils import mitigation


@pytest.mark.parametrize(
    ("module", "old", "new"),
    [
        ("preprocessing", "Repaired", "DisparateImpactRemoverAdapter"),
        ("inprocessing", "Constrained", "ExponentiatedGradientAdapter"),
        ("postprocessing", "OddsMixing", "EqOddsAdapter"),
        ("adversarial", "Adversarial", "AdversarialDebiaser"),
    ],
)
def test_an_old_name_imports_and_unpickles_as_the_new_class(module, old, new):
    pickled = f"ccourse_utils.mitigation.{module}\n{old}\n.".encode()
    assert pickle.loads(pickled) is getattr(mitigation, old) is vars(mitigation)[new]


@pytest.mark.parametrize("old", ["PrejudicePenalty", "MetaFair"])
def test_the_names_that_a_released_lesson_looks_up_are_kept(old):
    assert getattr(mitigation, old).__name__ == old
