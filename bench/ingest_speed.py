"""Sends 6 kB events over 4 connections to `cadastre serve`, and to a server that only appends them durably."""

import os
import random
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from urllib.request import urlopen

import serving
from measuring import HERE, LAUNCHER, limit_heap, options, print_heading, print_row
from targets import at_least, print_targets

CONNECTIONS = 4
COLUMNS = 20
HEAP_MEGABYTES = 1024
INSTALLATION = HERE.parent / "target/launcher/current"


@dataclass
class Load:
    rate: float
    p95: float


def columns(table: int) -> list[str]:
    return [f"column_{table % 97:02}_{index:02}" for index in range(COLUMNS)]


def templates(jobs: int) -> list[bytes]:
    """One for each job, which fills a table of its own from two others."""
    dice = random.Random(1)
    name = "area_{0:03}.table_{1:05}".format
    made = []
    for job in range(jobs):
        target = jobs + job
        inputs = {name(table // 100, table): columns(table) for table in dice.sample(range(target), 2)}
        picks = [dice.choice(list(inputs)) for _ in range(COLUMNS)]
        sources = {column: [(pick, dice.choice(inputs[pick]))] for column, pick in zip(columns(target), picks)}
        made.append(serving.encoded(serving.event("%s", "%s", inputs, name(target // 100, target), sources)))
    return made


def requests(made: list[bytes], runs: list[str]) -> Iterator[bytes]:
    dice = random.Random(len(runs))
    while True:
        runs.append(str(uuid.uuid4()))
        body = dice.choice(made) % (datetime.now(UTC).isoformat().encode(), runs[-1].encode())
        head = b"POST /api/v1/lineage HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        yield head + b"Content-Length: %d\r\n\r\n" % len(body) + body


def send(port: int, stream: Iterator[bytes], count: int) -> Load:
    """One thread and bare sockets, so that the sender leaves the cores to the server."""
    waits, sent = [], 0
    with selectors.DefaultSelector() as selector:
        idle = [socket.create_connection(("127.0.0.1", port)) for _ in range(CONNECTIONS)]
        began = {}
        for connection in idle:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(connection, selectors.EVENT_READ)
        start = time.perf_counter()
        while len(waits) < count:
            while idle and sent < count:
                connection = idle.pop()
                began[connection] = time.perf_counter()
                connection.sendall(next(stream))
                sent += 1
            for key, _ in selector.select():
                answer = key.fileobj.recv(4096)
                if not (answer.startswith(b"HTTP/1.1 200") and answer.endswith(b"\r\n\r\n")):
                    sys.exit(f"An event was not accepted: {answer!r}")
                waits.append(time.perf_counter() - began[key.fileobj])
                idle.append(key.fileobj)
        seconds = time.perf_counter() - start
        for connection in idle:
            connection.close()
    return Load(count / seconds, statistics.quantiles(waits, n=20)[-1])


def baseline(file: Path):
    java = Path(os.environ["JAVA_HOME"], "bin/java") if "JAVA_HOME" in os.environ else "java"
    flags = [f"@{INSTALLATION}/conf/server.options", f"-Xmx{HEAP_MEGABYTES}m", "-cp", f"{INSTALLATION}/lib/*"]
    return serving.started(java, *flags, HERE / "AppendServer.java", file)


def main() -> None:
    chosen = options(__doc__)
    events, jobs = chosen.size(20_000), chosen.size(2_000)
    limit_heap(HEAP_MEGABYTES)
    subprocess.run([LAUNCHER, "--version"], check=True, stdout=subprocess.DEVNULL)
    made, runs = templates(jobs), []
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch)
        serving.write_project(project)
        with baseline(project / "baseline.db") as plain, serving.cadastre(project) as ours:
            sides = [(plain.port, requests(made, [])), (ours.port, requests(made, runs))]
            # They take turns, so that a busy moment hits both. The first round is the warm-up.
            rounds = [[send(*side, events) for side in sides] for _ in range(1 + chosen.rounds)]
            for run in random.sample(runs, min(100, len(runs))):
                urlopen(f"http://127.0.0.1:{ours.port}/api/v1/runs/{run}").close()
    size = statistics.mean(map(len, made)) / 1000
    print(f"{events:,} events of {size:.1f} kB a round, from {jobs:,} jobs, on SQLite.\n")
    print_heading("Rounds", "Baseline", "Cadastre", "Share of the baseline", "Cadastre's p95")
    for label, some in (("first, cold", rounds[:1]), (f"median of the next {chosen.rounds}", rounds[1:])):
        theirs, mine = (statistics.median(each[side].rate for each in some) for side in (0, 1))
        p95 = statistics.median(each[1].p95 for each in some)
        print_row(label, f"{theirs:,.0f}/s", f"{mine:,.0f}/s", f"{mine / theirs:.2f}", f"{p95 * 1000:.1f} ms")
    print_targets(
        chosen,
        at_least("events' share of the baseline's rate", mine / theirs, 0.5),
        at_least("events a second", mine, 1_000),
    )


if __name__ == "__main__":
    main()
