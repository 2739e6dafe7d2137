"""Sends a stream's events to replicas from many threads, and holds the replicas to what they acknowledged."""

import http.client
import json
import random
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

from event_stream import COLUMNS
from waiting import eventually


class Producers:
    """Each request goes to any replica. Only what was not acknowledged is sent again, so no repeat can hide a loss."""

    def __init__(self, stream, replicas, threads=8, largest_batch=20, pause_at=None):
        self.stream = stream
        self.replicas = list(replicas)
        self.largest_batch = largest_batch
        self.pause_at = pause_at
        self.acknowledged = Counter()
        self.answers = Counter()
        self.takers = defaultdict(set)
        self._lock = threading.Lock()
        self._abandoned = False
        self._pool = ThreadPoolExecutor(threads)
        self._senders = [self._pool.submit(self._send_all, random.Random(seed)) for seed in range(threads)]

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self._abandoned = True
        self._pool.shutdown(wait=False)

    def total(self):
        with self._lock:
            return sum(self.acknowledged.values())

    def await_more(self, count, replica=None):
        taken = self.total if replica is None else lambda: self.acknowledged[replica]
        target = taken() + count
        while (before := taken()) < target:
            eventually(lambda: self._is_sound() and taken() > before, "events to be acknowledged")

    def finish(self):
        with self._lock:
            self.stream.end()
        self.wait()

    def wait(self):
        self.await_more(0)
        while not all(sender.done() for sender in self._senders):
            before = self.total()
            eventually(lambda: self.total() > before or all(each.done() for each in self._senders), "the last events")
        assert self._is_sound()

    def _is_sound(self):
        return all(sender.result() is None for sender in self._senders if sender.done())

    def _send_all(self, pick):
        while not self._abandoned:
            if (pause_at := self.pause_at) is not None and self.total() >= pause_at:
                time.sleep(0.05)
                continue
            with self._lock:
                waiting = self.stream.take(1 if pick.random() < 0.6 else pick.randint(2, self.largest_batch))
            if not waiting:
                return
            while (waiting := self._send(pick.choice(self.replicas), waiting)) and not self._abandoned:
                time.sleep(0.05)

    def _send(self, replica, events):
        """Gives those that were not acknowledged."""
        bodies = [run.event(step) for run, step in events]
        path, body = ("", bodies[0]) if len(events) == 1 else ("/batch", f"[{','.join(bodies)}]")
        failed = set(range(len(events)))
        try:
            response, content = replica.request("POST", "/api/v1/lineage" + path, body.encode())
            answer = response.status
            assert answer in (200, 503), content
            if answer == 200:
                failures = json.loads(content)["failed_events"] if path else []
                assert all(failure["retriable"] for failure in failures), failures
                failed = {failure["index"] for failure in failures}
        except ConnectionRefusedError:
            answer = "refused"
        except (ConnectionError, http.client.HTTPException):
            answer = "cut off"
        with self._lock:
            self.answers[answer] += 1
            for index, (run, _) in enumerate(events):
                if index not in failed:
                    self.acknowledged[replica] += 1
                    self.takers[run.id].add(replica)
        return [events[index] for index in sorted(failed)]


def assert_every_event_is_stored(stream, replicas):
    """Runs are read from the store at each request, so one replica is asked for each."""

    def is_whole(run):
        response, body = replicas[run.number % len(replicas)].request("GET", f"/api/v1/runs/{run.id}")
        assert response.status in (200, 404), body
        stored = json.loads(body)
        return response.status == 200 and (
            (stored["state"], stored["started_at"], stored["ended_at"]) == (run.state, run.time(0), run.time(2))
            and rows(stored["inputs"]) == {run.main: run.number, run.side: run.number + 1}
            and rows(stored["outputs"]) == {run.output: run.number}
        )

    def rows(datasets):
        return {dataset["name"]: dataset.get("rows") for dataset in datasets}

    with ThreadPoolExecutor(4) as pool:
        damaged = [run for run, whole in zip(stream.runs, pool.map(is_whole, stream.runs)) if not whole]
    assert not damaged, f"{len(damaged)} of {len(stream.runs)} runs lack an event, such as {damaged[0]}"


def assert_graph_is_as_sent(stream, replica, columns=COLUMNS[:2]):
    """Gives the replica's answers, and the number of column edges in them."""
    answers, table_edges, column_edges = [], {}, set()
    for table in stream.tables():
        path = f"/api/v1/graph?dataset=wh:{table}&depth=1&limit=10000"
        answers.append(replica.get(path))
        table_edges |= {(name(edge["from"]), name(edge["to"])): edge["last_seen"] for edge in answers[-1]["edges"]}
        for column in columns:
            answers.append(replica.get(f"{path}&column={column}"))
            for edge in answers[-1]["edges"]:
                assert edge["from_column"] == edge["to_column"] == column, edge
                column_edges.add((name(edge["from"]), name(edge["to"]), column))
    expected = stream.table_edges()
    wrong = sorted(table_edges.keys() ^ expected.keys())
    wrong += [
        (edge, seen)
        for edge, seen in table_edges.items()
        if not wrong and not expected[edge][0] <= seen <= expected[edge][1]
    ]
    wrong += sorted(column_edges ^ {edge for edge in stream.column_edges() if edge[2] in columns})
    assert wrong == []
    return answers, len(column_edges)


def name(dataset):
    return dataset.removeprefix("wh:")
