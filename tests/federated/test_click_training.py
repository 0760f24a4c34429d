import numpy as np
import pytest
from sklearn.metrics import log_loss

from course_utils.common.errors import InputError
from course_utils.federated import Shortcut, assign_tiers, split_by_time, tier_changes
from course_utils.federated import click_model as model
from course_utils.federated.click_model import Weights
from course_utils.federated.click_training import (
    Updates,
    client_update,
    select,
    server_step,
)


def test_an_example_sees_its_users_last_ten_clicks_and_not_its_own(many):
    expected = []
    for _, rows in many.rows.groupby("user"):
        clicks = []
        for row in rows.itertuples():
            if row.part == "test":
                expected.append(sorted(clicks[-10:]))
            clicks += [row.item] * row.click
    recent = model.examples(many, "test").recent.toarray()
    assert [np.flatnonzero(row).tolist() for row in recent] == expected
    assert np.allclose(recent.sum(axis=1), [bool(items) for items in expected])


def test_each_users_gradient_matches_the_slope_of_their_own_loss(few, slope):
    rng = np.random.default_rng(0)
    batch, weights = (
        model.examples(few, "train"),
        model.initial_weights(few.n_items, rng),
    )
    held = rng.random((few.n_users, model.HIDDEN)) < 0.7
    found = model.gradients(weights, batch, held)
    for user in range(few.n_users):
        own = batch.take(np.flatnonzero(batch.user == user))

        def loss(*arrays, own=own, units=held[user]):
            chance = model.forward(Weights(*arrays), own, units)[-1]
            return log_loss(own.click, chance, labels=[0, 1])

        directions = [rng.normal(size=x.shape) for x in weights]
        ours = sum(map(np.vdot, (x[user] for x in found), directions))
        assert ours == pytest.approx(slope(loss, weights, directions, 1e-8), abs=1e-5)


def test_a_narrow_rounded_update_stays_narrow_and_is_counted(few):
    rng = np.random.default_rng(0)
    batch, weights = (
        model.examples(few, "train"),
        model.initial_weights(few.n_items, rng),
    )
    shortcut = Shortcut(width=(0.25, 1, 1), bits=(8, 32, 32), pruned=(0.5, 0, 0))
    updates, size = client_update(weights, batch, 0, shortcut, rng)
    assert size == few.n_users * (8 * few.n_items + 18 * 8 + 8 + 1) / 2
    assert updates.gradients.hidden[..., :8].any()
    assert not updates.gradients.hidden[..., 8:].any()
    assert 0.4 < (updates.gradients.embeddings == 0).mean() < 0.6  # else rounding's


def test_the_server_averages_a_unit_over_the_devices_that_hold_it():
    held = np.array([[True, False, False], [True, True, False]])
    units = np.array([[4.0, 0, 0], [8, 8, 0]])
    sent = Weights(np.array([[[4.0]], [[8]]]), units[:, None], units, np.ones((2, 1)))
    zeros = Weights(*(np.zeros(x.shape[1:]) for x in sent))
    moved, squares = server_step(zeros, zeros, [Updates(sent, np.array([3, 1]), held)])
    assert squares.embeddings.tolist() == [[25]]
    assert squares.output.tolist() == [25, 64, 0]
    assert moved.output == pytest.approx([-0.1, -0.1, 0])


def test_selection_drops_the_slowest_first():
    tiers = np.arange(900) % 3

    def chosen(**options):
        users = select(tiers, Shortcut(**options), np.random.default_rng(0))
        return np.bincount(tiers[users], minlength=3)

    assert chosen().sum() == chosen(over_select=0.2).sum() == 100
    assert chosen(exclude_low=True)[0] == 0 < chosen(over_select=0.2)[0] < chosen()[0]
    assert chosen(over_select=8).tolist() == [0, 0, 100]


def test_tiers_stay_balanced_as_they_come_to_follow_taste(many):
    clicks, purity = many.rows[many.rows["click"] == 1], []
    for alpha in (None, 0.005):
        tiers = assign_tiers(many, alpha)
        assert np.bincount(tiers).min() > 120
        counts = clicks.groupby(["item", tiers[clicks["user"]]]).size()
        purity.append(counts.groupby("item").max().sum() / len(clicks))
    assert purity[1] > purity[0] + 0.1


def test_runs_are_paired_so_a_shortcut_that_does_nothing_changes_nothing(many):
    shortcuts = {"idle": Shortcut(sign_bit=True), "out": Shortcut(exclude_low=True)}
    table = tier_changes(many, shortcuts, alpha=0.005, seeds=[0], rounds=10)
    idle, out = table.loc["idle", 0], table.loc["out", 0]
    assert idle["mdac"] == idle["overall"] == out["low_megabytes"] == 0
    assert idle["auc"] > 0.55
    assert out["overall"] == pytest.approx(out["auc"] / idle["auc"] - 1)
    assert out["mdac"] == np.ptp(out[["low", "middle", "high"]])


def test_bad_requests_name_the_fix(ratings):
    with pytest.raises(InputError, match="three numbers from 1 to 32"):
        Shortcut(bits=(0, 8, 8))
    with pytest.raises(InputError, match="tier needs both clicks"):
        tier_changes(split_by_time(ratings, users=2), {"a": Shortcut()}, alpha=None)
    with pytest.raises(InputError, match="alpha is 0"):
        assign_tiers(split_by_time(ratings, users=2), 0)
