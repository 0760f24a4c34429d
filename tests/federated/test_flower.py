import importlib.util

import numpy as np
import pytest

from course_utils.common.errors import InputError
from course_utils.federated import Settings, run_with_flower, simulate
from course_utils.federated.client import client_update
from course_utils.federated.server import server_step
from course_utils.federated.simulation import set_up

# Not importorskip: Flower is imported only where its telemetry is off.
needs_flower = pytest.mark.skipif(
    importlib.util.find_spec("flwr") is None, reason="could not import 'flwr'"
)
pytestmark = [needs_flower, pytest.mark.slow]
SETTINGS = Settings(fairness=0.3, fixed_noise=0.1, fresh_noise=0.1, rounds=4, seed=5)


def test_flower_reaches_the_model_of_the_simulation(few):
    arguments = few, few.groups["activity"], SETTINGS
    real, simulated = run_with_flower(*arguments), simulate(*arguments)
    assert np.allclose(real.scores, simulated.scores, rtol=0, atol=1e-10)
    assert np.allclose(real.averages, simulated.averages)
    assert np.allclose(real.performance, simulated.performance)


def test_training_goes_on_when_a_client_dies_in_a_round(few):
    run = run_with_flower(few, few.groups["activity"], SETTINGS, crashes={1: 2})
    devices, state, _ = set_up(few, few.groups["activity"], SETTINGS)
    for number in range(SETTINGS.rounds):
        devices = devices.take(0, 6) if number == 2 else devices
        devices, upload, _ = client_update(devices, state, number, SETTINGS)
        state = server_step(state, [upload])
    assert np.allclose(run.items, state.items)
    assert np.allclose(run.users[:6], devices.vectors)
    assert np.isnan(run.users[6:]).all()


def test_somebody_must_survive(few):
    with pytest.raises(InputError, match="one does not crash"):
        run_with_flower(few, few.groups["activity"], clients=1, crashes={0: 1})
