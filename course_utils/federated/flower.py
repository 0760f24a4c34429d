"""F2MF over a real network: Flower's gRPC on loopback, between processes.

The server's process is given its first broadcast and the number of rounds and clients.
It has no ratings, groups or seed.
"""

import importlib.util
import multiprocessing
import os
import socket
import time
from collections.abc import Callable, Mapping
from multiprocessing.connection import Connection
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from course_utils.common.errors import InputError
from course_utils.federated.client import Devices, Settings, client_update
from course_utils.federated.histories import Histories
from course_utils.federated.server import Broadcast, Upload, server_step
from course_utils.federated.simulation import Run, require_converging, set_up

LOOPBACK = "127.0.0.1"
QUIET = {
    "FLWR_TELEMETRY_ENABLED": "0",
    "FLWR_DISABLE_UPDATE_CHECK": "1",
    "FLWR_LOG_LEVEL": "ERROR",
    "no_grpc_proxy": LOOPBACK,
}


def run_with_flower(
    data: Histories,
    groups: ArrayLike,
    settings: Settings | None = None,
    *,
    clients: int = 2,
    crashes: Mapping[int, int] | None = None,
    timeout: float = 600,
) -> Run:
    """Train as `simulate` does, with the users shared among `clients` processes.

    `crashes` maps a client to the round, from 0, in which its process dies. Its
    users' vectors and performance die with it, and are NaN in the result. In a
    script, call this under `if __name__ == "__main__":`.
    """
    if importlib.util.find_spec("flwr") is None:
        raise InputError('Flower is not installed. Run `pip install "flwr==1.42.*"`.')
    settings, crashes = settings or Settings(), crashes or {}
    if not 1 <= clients <= data.n_users or set(range(clients)) <= set(crashes):
        raise InputError(
            f"Ask for 1 to {data.n_users:,} clients, of which one does not crash."
        )
    devices, first, names = set_up(data, groups, settings)
    edges = np.linspace(0, data.n_users, clients + 1).astype(int)
    port = _free_port()
    jobs: list[tuple[Any, ...]] = [(_serve, port, first, settings.rounds, clients)]
    jobs += [
        (_take_part, port, devices.take(*edges[n : n + 2]), settings, crashes.get(n))
        for n in range(clients)
    ]
    states, *shards = _run_processes(jobs, timeout)
    users = np.full_like(devices.vectors, np.nan)
    performance = np.full((settings.rounds, data.n_users), np.nan)
    for number, shard in enumerate(shards):
        if states is None or (shard is None and number not in crashes):
            raise RuntimeError("A Flower process failed: its error is printed above.")
        if shard is not None:
            own = slice(*edges[number : number + 2])
            users[own], performance[:, own] = shard
    items, averages = states
    require_converging(items, settings=settings)
    return Run(users, items, performance, pd.DataFrame(averages, columns=names))


def _serve(port: int, state: Broadcast, rounds: int, clients: int) -> Any:
    from flwr.common import ndarrays_to_parameters, parameters_to_ndarrays
    from flwr.server import ServerConfig, start_server
    from flwr.server.strategy import FedAvg

    averages = []

    class Strategy(FedAvg):
        def aggregate_fit(self, server_round: int, results: Any, failures: Any) -> Any:
            nonlocal state
            arrays = (parameters_to_ndarrays(sent.parameters) for _, sent in results)
            state = server_step(state, [Upload(*upload) for upload in arrays])
            averages.append(state.averages)
            self.min_fit_clients = self.min_available_clients = 1  # go on with fewer
            return ndarrays_to_parameters(list(state)), {}

    start_server(
        server_address=f"{LOOPBACK}:{port}",
        config=ServerConfig(num_rounds=rounds),
        strategy=Strategy(
            min_fit_clients=clients,
            min_available_clients=clients,
            min_evaluate_clients=0,
            fraction_evaluate=0,
            initial_parameters=ndarrays_to_parameters(list(state)),
            on_fit_config_fn=lambda number: {"round": number - 1},
        ),
    )
    return state.items, averages


def _take_part(
    port: int, devices: Devices, settings: Settings, crash: int | None
) -> Any:
    from flwr.client import NumPyClient, start_client

    performance = []

    class Client(NumPyClient):
        def fit(self, parameters: Any, config: Any) -> Any:
            nonlocal devices
            if config["round"] == crash:
                os._exit(1)  # as a flat battery would: with no goodbye
            devices, upload, own = client_update(
                devices, Broadcast(*parameters), config["round"], settings
            )
            performance.append(own)
            return list(upload), 1, {}  # 1, since the true count is private

    while not _is_listening(port):
        time.sleep(0.1)
    start_client(server_address=f"{LOOPBACK}:{port}", client=Client().to_client())
    return devices.vectors, performance


def _run_processes(jobs: list[tuple[Any, ...]], timeout: float) -> list[Any]:
    """Return each job's result, or None if it died. The first job is the server."""
    context = multiprocessing.get_context("spawn")
    deadline = time.monotonic() + timeout
    started, results = [], []
    try:
        for job in jobs:
            inbox, outbox = context.Pipe(duplex=False)
            process = context.Process(target=_report, args=(outbox, *job), daemon=True)
            process.start()
            outbox.close()
            started.append((process, inbox))
        for _, inbox in started:
            if not inbox.poll(max(deadline - time.monotonic(), 0)):
                raise InputError(f"Flower took over {timeout:g} s. Raise the timeout.")
            try:
                results.append(inbox.recv())
            except EOFError:
                if not results:  # without a server, the clients would wait for ever
                    return [None] * len(jobs)
                results.append(None)
        return results
    finally:
        for process, inbox in started:
            process.kill()
            process.join()
            inbox.close()


def _report(outbox: Connection, job: Callable[..., Any], *arguments: Any) -> None:
    os.environ.update(QUIET)  # Flower reads these when it is imported
    outbox.send(job(*arguments))


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
