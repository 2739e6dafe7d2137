"""No acknowledged event is lost: across replicas, through kill -9, a stall, and restarts of PostgreSQL."""

import os
import random

import pytest

from event_stream import COLUMNS, EventStream
from lake import TEXT
from producers import Producers, assert_every_event_is_stored, assert_graph_is_as_sent
from project import write
from replica import Replica, start_together
from waiting import eventually

EVENTS = int(os.environ.get("REPLICAS_EVENTS", 100_000))
KILLS = int(os.environ.get("REPLICAS_KILLS", 20))
RESTARTS = int(os.environ.get("REPLICAS_RESTARTS", 3))


@pytest.fixture(scope="module", autouse=True)
def table(lake):
    lake.create(("shop", "orders"), [("id", TEXT)])


@pytest.fixture
def replica(tmp_path, lake):
    """Makes replicas of a project over a lake of one table, each in a folder of its own."""
    made = []
    source = {
        "kind": "iceberg",
        "catalog": lake.name,
        "properties": {"type": "sql", "uri": f"sqlite:///{lake.database}"},
    }

    def make(store):
        folder = tmp_path / f"project-{len(made)}"
        (folder / "governance").mkdir(parents=True)
        write(
            folder / "cadastre.yaml", {"version": 1, "sources": {"lake": source}} | ({"store": store} if store else {})
        )
        made.append(Replica(folder))
        return made[-1]

    yield make
    for each in made:
        each.kill()


def test_two_replicas_give_the_same_graph_after_one_was_killed(postgres, replica, report):
    store = postgres.store(postgres.new_database())
    one, other = replica(store), replica(store)
    start_together(one, other)
    stream = EventStream(seed=1, tables_per_layer=max(5, EVENTS // 400), runs=-(-EVENTS // 3), duplicates=0.03)

    # The pause keeps some events for the restarted replica, however long it takes to start.
    with Producers(stream, [one, other], threads=16, pause_at=EVENTS * 2 // 3) as producers:
        producers.await_more(EVENTS // 4)
        one.kill()
        producers.await_more(EVENTS // 20, other)
        one.start()
        before = producers.acknowledged[one]
        producers.pause_at = None
        producers.wait()

    assert producers.total() == 3 * len(stream.runs) + stream.duplicates
    assert producers.answers["cut off"] > 0 and producers.acknowledged[one] > before
    assert_every_event_is_stored(stream, [one, other])
    graph, column_edges = assert_graph_is_as_sent(stream, one, COLUMNS)
    assert assert_graph_is_as_sent(stream, other, COLUMNS)[0] == graph
    assert "deadlock" not in postgres.log()
    assert not one.logged("event.not_stored") + other.logged("event.not_stored")
    report(
        f"{3 * len(stream.runs)} events and {stream.duplicates} duplicates acknowledged, none lost: "
        f"{producers.acknowledged[other]} by one replica, and {before} before and {producers.acknowledged[one] - before} "
        f"after kill -9 by the other. {len(stream.runs)} runs, of which "
        f"{sum(len(takers) == 2 for takers in producers.takers.values())} went to both. {len(stream.tables())} tables, "
        f"{len(stream.table_edges())} table edges and {column_edges} column edges. Requests: {dict(producers.answers)}"
    )


@pytest.mark.parametrize("kind", ["SQLite", "PostgreSQL"])
def test_kill_during_ingest(kind, postgres, replica, report):
    server = replica(postgres.store(postgres.new_database()) if kind == "PostgreSQL" else None).start()
    stream, pick = EventStream(seed=2, tables_per_layer=10), random.Random(2)

    with Producers(stream, [server]) as producers:
        for _ in range(KILLS):
            producers.await_more(pick.randint(120, 600))
            cut_off = producers.answers["cut off"]
            server.kill()
            eventually(lambda: producers.answers["cut off"] > cut_off, "a request that the kill cut off")
            server.start()
        producers.await_more(100)
        producers.finish()

    assert_every_event_is_stored(stream, [server])
    assert_graph_is_as_sent(stream, server)
    eventually(server.leads, "the scheduled jobs to resume")
    assert not server.logged("event.not_stored")
    report(
        f"{kind}: {KILLS} kills, {producers.total()} events acknowledged, none lost. Requests: {dict(producers.answers)}"
    )


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_postgres_restarts_under_load(mode, postgres, replica, report):
    # Defaults under which a commit would not be durable, and writers would not see each other's.
    database = postgres.new_database(synchronous_commit="off", default_transaction_isolation="repeatable read")
    pair = [replica(postgres.store(database)) for _ in range(2)]
    start_together(*pair)
    stream = EventStream(seed=3, tables_per_layer=10)

    with Producers(stream, pair) as producers:
        for _ in range(RESTARTS):
            for each in pair:
                producers.await_more(400, each)
            postgres.stop(mode)
            try:
                for each in pair:
                    response, _ = each.request("POST", "/api/v1/lineage", stream.runs[0].event(0))
                    assert response.status == 503
                    eventually(lambda: each.code("/healthz") == 503, "the health check to fail")
            finally:
                postgres.start()
        for each in pair:
            producers.await_more(400, each)
        producers.finish()

    assert set(producers.answers) == {200, 503}
    assert_every_event_is_stored(stream, pair)
    for each in pair:
        assert_graph_is_as_sent(stream, each)
        eventually(lambda: each.code("/healthz") == 200, "the health check to pass")
        assert [each.code(f"/api/v1/{route}") for route in ("review", "alerts", "search?q=table")] == [200] * 3
    eventually(lambda: sum(each.leads() for each in pair) == 1, "one leader")
    report(
        f"{mode}: {RESTARTS} restarts, {producers.total()} events acknowledged, none lost. Requests: {dict(producers.answers)}"
    )


def test_a_replica_that_stalls_in_a_commit_does_not_hold_up_the_other(postgres, replica, report):
    database = postgres.new_database()
    stalled, other = (replica(postgres.store(database)) for _ in range(2))
    start_together(stalled, other)
    stream = EventStream(seed=4, tables_per_layer=10)
    writing = """select 1 from pg_locks where relation = 'cadastre_runs'::regclass and mode = 'RowExclusiveLock'
                 and pid in (select pid from pg_stat_activity where wait_event_type = 'Client')"""

    with Producers(stream, [stalled]) as producers:
        producers.await_more(400)
        stalled.stall_when(lambda: postgres.query(writing, database), "a moment in the middle of a commit")
        eventually(
            lambda: other.request("POST", "/api/v1/lineage", stream.runs[0].event(0))[0].status == 200, "the other"
        )
        eventually(lambda: other.logged("replica.stalled"), "the log to say so")
        stalled.resume()
        producers.await_more(400)
        producers.finish()

    assert_every_event_is_stored(stream, [stalled, other])
    assert assert_graph_is_as_sent(stream, stalled) == assert_graph_is_as_sent(stream, other)
    report(f"{producers.total()} events acknowledged, none lost. Requests: {dict(producers.answers)}")
