import numpy as np
import pandas as pd
import pytest

from course_utils.common.errors import InputError
from course_utils.federated import Settings, popularity, ranking_quality, simulate
from course_utils.federated.client import client_update
from course_utils.federated.server import Broadcast, Upload, server_step
from course_utils.federated.simulation import set_up


def test_the_batch_equals_one_message_for_each_device(few):
    settings = Settings(fairness=0.3, fixed_noise=0.1, fresh_noise=0.1, rounds=5)
    everyone, state, _ = set_up(few, few.groups["activity"], settings)
    devices = [everyone.take(n, n + 1) for n in range(few.n_users)]
    for number in range(settings.rounds):
        done = [client_update(one, state, number, settings) for one in devices]
        devices, uploads, _ = zip(*done, strict=True)
        state = server_step(state, uploads)
    run = simulate(few, few.groups["activity"], settings)
    assert np.allclose(run.items, state.items)
    assert np.allclose(run.users, np.vstack([one.vectors for one in devices]))
    assert np.allclose(run.averages.iloc[-1], state.averages)


def test_a_trained_model_beats_popularity(many):
    scores = simulate(many, many.groups["activity"]).scores
    baseline = ranking_quality(popularity(many), many).mean()
    assert (ranking_quality(scores, many).mean() > 2 * baseline).all()


def test_without_noise_the_server_gets_the_true_averages(many):
    groups = many.groups["semester"]
    run = simulate(many, groups, Settings(dropout=0, rounds=3))
    assert np.allclose(
        run.averages, pd.DataFrame(run.performance).T.groupby(groups).mean().T
    )


def test_a_device_that_misses_the_round_stays_as_it_was(many):
    settings = Settings(dropout=0.25)
    before, state, _ = set_up(many, many.groups["activity"], settings)
    after, upload, _ = client_update(before, state, 0, settings)
    moved = (after.vectors != before.vectors).any(axis=1)
    assert moved.sum() == upload.counts.sum()
    assert moved.mean() == pytest.approx(0.75, abs=0.07)


def test_a_count_that_noise_has_wiped_out_keeps_the_last_average():
    state = Broadcast(np.zeros((1, 2)), np.full(3, 0.5))
    upload = Upload(np.ones((1, 2)), np.array([3.0, 1, 1]), np.array([4.0, 0, -2]))
    assert server_step(state, [upload]).averages.tolist() == [0.75, 0.5, 0.5]


@pytest.mark.parametrize(
    ("groups", "options", "message"),
    [
        (pd.Categorical(["a"] * 12, ["a", "b"]), {}, "Nobody is in the group 'b'"),
        (["a"] * 11 + [None], {}, "12 users and 11 group labels"),
        (["a"] * 12, {"learning_rate": 1e5}, "diverged. Lower learning_rate"),
        (["a"] * 12, {"dropout": 1}, "dropout is 1. Make it"),
    ],
)
def test_bad_requests_name_the_fix(few, groups, options, message):
    with pytest.raises(InputError, match=message):
        simulate(few, groups, Settings(**options))
