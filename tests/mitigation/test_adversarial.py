import numpy as np
import pytest

from course_utils.datasets import load_adult
from course_utils.mitigation import AdversarialDebiaser
from course_utils.mitigation.adversarial import direction, gradients
from course_utils.models import logistic_baseline, preprocessor


def gap(decisions, groups):
    return abs(decisions[groups == "m"].mean() - decisions[groups == "f"].mean())


@pytest.mark.parametrize("sees_label", [False, True])
def test_the_gradients_equal_autograd(sees_label):
    torch = pytest.importorskip("torch")
    rng = np.random.default_rng(0)
    X, (y, z) = rng.normal(size=(50, 4)), rng.integers(2, size=(2, 50)).astype(float)
    strata = np.column_stack([1 - y, y]) if sees_label else np.ones((50, 1))
    w, u = rng.normal(size=4), rng.normal(size=(strata.shape[1], 2))

    tw, tu = torch.tensor(w, requires_grad=True), torch.tensor(u, requires_grad=True)
    loss = torch.nn.functional.binary_cross_entropy_with_logits
    logit = torch.tensor(X) @ tw
    row = tu[torch.tensor(y * sees_label).long()]
    own = loss(logit, torch.tensor(y))
    adversary = loss(row[:, 0] * logit + row[:, 1], torch.tensor(z))
    expected = [
        *torch.autograd.grad(own, tw, retain_graph=True),
        *torch.autograd.grad(adversary, [tw, tu]),
    ]
    for ours, theirs in zip(gradients(w, u, X, y, z, strata), expected, strict=True):
        assert np.allclose(ours, theirs.numpy(), atol=1e-12)


def test_a_step_never_helps_the_adversary():
    own, adversary = np.random.default_rng(0).normal(size=(2, 6))
    assert direction(own, adversary, 0) @ adversary == pytest.approx(0)
    assert direction(own, adversary, 2) @ adversary == pytest.approx(
        -2 * adversary @ adversary
    )
    assert np.array_equal(direction(own, np.zeros(6), 2), own)


def test_seeing_the_label_narrows_both_error_gaps(people):
    (X, y, groups), new = people(4000), people(8000, seed=1)
    plain = logistic_baseline().fit(X, y).predict(new.X)
    model = AdversarialDebiaser("equalized_odds", random_state=0)
    debiased = model.fit(X, y, sensitive_features=groups).predict(new.X)
    for label in (0, 1):
        rows = new.y == label
        assert gap(debiased[rows], new[2][rows]) < gap(plain[rows], new[2][rows]) / 2


@pytest.mark.slow
def test_the_outcome_on_adult_goes_the_way_of_fairlearns():
    pytest.importorskip("torch")
    from fairlearn.adversarial import AdversarialFairnessClassifier

    adult = load_adult()
    X, y = preprocessor().fit_transform(adult.X).to_numpy(), adult.y.to_numpy()
    sex = np.where(adult.sensitive["sex"] == "Male", "m", "f")
    old, new = slice(5000), slice(5000, None)
    network = AdversarialFairnessClassifier(
        backend="torch",
        predictor_model=[],
        adversary_model=[],
        learning_rate=0.01,
        batch_size=256,
        epochs=40,
        shuffle=True,
        random_state=0,
    )
    theirs = network.fit(X[old], y[old], sensitive_features=sex[old]).predict(X[new])
    model = AdversarialDebiaser(random_state=0)
    ours = model.fit(adult.X[old], y[old], sensitive_features=sex[old]).predict(
        adult.X[new]
    )
    plain = logistic_baseline().fit(adult.X[old], y[old]).predict(adult.X[new])

    assert max(gap(ours, sex[new]), gap(theirs, sex[new])) < 0.7 * gap(plain, sex[new])
    assert np.mean(ours == y[new]) == pytest.approx(np.mean(theirs == y[new]), abs=0.03)
