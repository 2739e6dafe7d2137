"""The server consumes OpenLineage events from a real broker."""

import json
import random
import sqlite3
import subprocess
import uuid
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from confluent_kafka import ConsumerGroupTopicPartitions, TopicPartition
from confluent_kafka import admin as kafka
from openlineage.client import OpenLineageClient
from openlineage.client.event_v2 import InputDataset, Job, OutputDataset, Run, RunEvent, RunState

from kafka_broker import JAVA, PLAIN_PASSWORD, Broker
from project import CADASTRE, write
from serving import Server
from waiting import eventually

KILLS = 20
ROW_VALUE = "ada.lovelace@example.com"


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    broker = Broker(tmp_path_factory.mktemp("kafka"))
    yield broker
    broker.kill()


class Catalog:
    """A project that consumes one topic, in a group of the same name."""

    def __init__(self, folder, broker, topic, **settings):
        self.folder, self.broker, self.topic = folder, broker, topic
        (folder / "landing").mkdir()
        self.configure(**settings)

    def configure(self, properties=None, **settings):
        # So that a killed member's partitions are given out after 6 seconds, and not 45.
        quick = {"session.timeout.ms": 6000, "heartbeat.interval.ms": 500, "metadata.max.age.ms": 2000}
        usual = {"brokers": self.broker.address, "topics": self.topic, "group": self.topic}
        serve = dict.fromkeys(["scan_every", "monitor_every", "check_every"], "off")
        serve["kafka"] = usual | settings | {"properties": quick | (properties or {})}
        sources = {"drop": {"kind": "files", "path": "landing"}}
        write(self.folder / "cadastre.yaml", {"version": 1, "sources": sources, "serve": serve})

    def sql(self, statement):
        with closing(sqlite3.connect(self.folder / ".cadastre/store.db", timeout=60)) as store, store:
            return store.execute(statement).fetchall()

    def diagnosis(self):
        report = subprocess.run([CADASTRE, "-C", self.folder, "doctor"], capture_output=True, text=True).stdout
        return " ".join(report.split("\nkafka\n")[1].splitlines()[0].split())

    def runs(self):
        return {run for (run,) in self.sql("select run_id from cadastre_runs")}

    def send(self, count, **config):
        runs = [str(uuid.uuid4()) for _ in range(count)]
        self.broker.send(self.topic, map(event, runs), **config)
        return set(runs)


def event(run, padding=0):
    return json.dumps(
        {
            "eventType": "COMPLETE",
            "eventTime": "2026-06-01T10:00:00Z",
            "run": {"runId": run, "facets": {"padding": {"text": "x" * padding}}},
            "job": {"namespace": "jobs", "name": f"job-{run[:2]}"},
            "inputs": [{"namespace": "wh", "name": "raw"}],
            "outputs": [{"namespace": "wh", "name": f"table-{run[:2]}"}],
        }
    )


def status(server):
    return server.get("/api/v1/status").json()["kafka"]


def reaches(server, state, problem=""):
    eventually(lambda: (now := status(server))["state"] == state and problem in (now["problem"] or ""))


def set_aside(server):
    return sorted(server.get("/api/v1/kafka/set-aside").json()["messages"], key=lambda entry: entry["offset"])


def test_the_official_clients_events_reach_the_graph(broker, tmp_path):
    catalog = Catalog(tmp_path, broker, broker.create(partitions=3))
    transport = {"type": "kafka", "topic": catalog.topic, "config": {"bootstrap.servers": broker.address}}
    client = OpenLineageClient(config={"transport": transport})
    python, java = str(uuid.uuid4()), str(uuid.uuid4())

    def emit(state):
        now = datetime.now(UTC).isoformat()
        tables = {"inputs": [InputDataset("wh", "orders")], "outputs": [OutputDataset("wh", "umsätze")]}
        client.emit(RunEvent(eventType=state, eventTime=now, run=Run(python), job=Job("jobs", "sum"), **tables))

    emit(RunState.START)
    subprocess.run([*JAVA, Path(__file__).parent / "kafka/Emit.java", broker.address, catalog.topic, java], check=True)
    with Server(tmp_path) as server:
        broker.drained(catalog.topic)
        assert server.get(f"/api/v1/runs/{python}").json()["state"] == "START"
        emit(RunState.COMPLETE)
        broker.drained(catalog.topic)

        assert [server.get(f"/api/v1/runs/{run}").json()["state"] for run in (python, java)] == ["COMPLETE"] * 2
        assert "umsätze" in server.get("/api/v1/graph?dataset=wh:orders&direction=downstream").content.decode()
        partitions = [f"{catalog.topic}-{number}" for number in range(3)]
        eventually(
            lambda: status(server) == {"state": "consuming", "problem": None, "partitions": partitions, "lag": 0}
        )
        assert server.metric('events_total{outcome="accepted"}') == 3
        assert server.metric("kafka_up") == 1


def test_bad_messages_are_set_aside_between_good_ones(broker, tmp_path):
    dead = broker.create()
    catalog = Catalog(tmp_path, broker, broker.create(), dead_letter_topic=dead)
    bad = [
        ROW_VALUE.encode(),
        b"",
        b"\x00\xff\xfe",
        json.dumps({"email": ROW_VALUE}).encode(),
        event("refused").encode(),
    ]
    with Server(tmp_path) as server:
        good = catalog.send(1)
        broker.drained(catalog.topic)
        catalog.sql(
            "create trigger refuse before insert on cadastre_runs when new.run_id = 'refused' "
            "begin select raise(abort, 'no'); end"
        )
        values = [value for index, message in enumerate(bad) for value in (message, event(f"good-{index}"))]
        broker.send(catalog.topic, [*values, None])
        broker.drained(catalog.topic)

        assert catalog.runs() == good | {f"good-{index}" for index in range(5)}
        listed = set_aside(server)
        assert [(entry["topic"], entry["partition"], entry["offset"]) for entry in listed] == [
            (catalog.topic, 0, offset) for offset in (1, 3, 5, 7, 9)
        ]
        assert listed[3]["reason"] == "eventTime is missing."
        assert listed[4]["reason"].startswith("The store refuses")
        assert {entry["dead_letter_topic"] for entry in listed} == {dead}
        letters = {int(dict(letter.headers())["cadastre.offset"]): letter.value() for letter in broker.read(dead)}
        assert letters == dict(zip((1, 3, 5, 7, 9), bad))
        assert server.metric('kafka_messages_total{outcome="tombstone"}') == 1
        assert server.logged("kafka.set_aside")
        server.stop()
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and ROW_VALUE.encode() in file.read_bytes()]


def test_packed_large_and_aborted_messages(broker, tmp_path):
    dead = broker.create(**{"max.message.bytes": 10_000})
    catalog = Catalog(tmp_path, broker, broker.create(), dead_letter_topic=dead)
    good = {"large", "committed"}
    for codec in ("gzip", "snappy", "lz4", "zstd"):
        good |= catalog.send(20, **{"compression.type": codec, "linger.ms": 100})
    broker.send(catalog.topic, [event("large", padding=12 << 20)])
    broker.send(catalog.topic, [event("oversized", padding=65 << 20)], **{"compression.type": "zstd"})
    producer = broker.producer(**{"transactional.id": "test"})
    producer.init_transactions(120)
    for run, end in (("committed", producer.commit_transaction), ("aborted", producer.abort_transaction)):
        producer.begin_transaction()
        producer.produce(catalog.topic, event(run))
        producer.flush()
        end()

    with Server(tmp_path) as server:
        eventually(lambda: broker.committed(catalog.topic) == {0: 86})

        assert catalog.runs() == good
        [entry] = set_aside(server)
        assert (entry["offset"], entry["dead_letter_topic"]) == (81, None)
        assert "larger than 64 MB" in entry["reason"]
        assert server.logged("kafka.dead_letter_failed")


def test_messages_that_overflow_the_heap_together_are_taken_singly(broker, tmp_path):
    catalog = Catalog(tmp_path, broker, broker.create())
    runs = {f"run-{index}" for index in range(40)}
    broker.send(catalog.topic, (event(run, padding=8 << 20) for run in runs), **{"compression.type": "zstd"})

    with Server(tmp_path, heap="200m") as server:
        broker.drained(catalog.topic)

        assert catalog.runs() == runs
        assert "out of memory" in server.logged("kafka.failed")[0]["message"]


def test_a_store_outage_pauses_and_loses_nothing(broker, tmp_path):
    catalog = Catalog(tmp_path, broker, broker.create(partitions=2), properties={"max.poll.interval.ms": 15000})
    with Server(tmp_path) as server:
        runs = catalog.send(10)
        broker.drained(catalog.topic)
        before = broker.committed(catalog.topic)
        catalog.sql("alter table cadastre_runs rename to away")
        runs |= catalog.send(1000)

        reaches(server, "paused")
        eventually(lambda: status(server)["lag"] == 1000)
        assert broker.committed(catalog.topic) == before
        assert server.metric("kafka_up") == 0
        assert server.metric(f'kafka_lag{{partition="0",topic="{catalog.topic}"}}') > 0

        catalog.sql("alter table away rename to cadastre_runs")
        broker.drained(catalog.topic)
        assert catalog.runs() == runs
        assert set_aside(server) == []
        assert len(server.logged("kafka.paused")) == len(server.logged("kafka.resumed")) == 1


def test_kill_9_loses_nothing(broker, tmp_path):
    # A static member takes its partitions back at once.
    properties = {"group.instance.id": "only", "max.poll.records": 50}
    catalog = Catalog(tmp_path, broker, broker.create(partitions=3), properties=properties)
    runs = [str(uuid.uuid4()) for _ in range(KILLS * 1000)]
    producer = broker.producer()
    for index, run in enumerate(runs):
        producer.produce(catalog.topic, event(run), partition=index % 3)
    assert producer.flush(180) == 0
    dice = random.Random(1)

    for _ in range(KILLS):
        goal = sum(broker.committed(catalog.topic).values()) + dice.randint(1, 200)
        with Server(tmp_path):
            eventually(lambda: sum(broker.committed(catalog.topic).values()) >= goal)
        committed = broker.committed(catalog.topic)
        assert sum(committed.values()) < len(runs), "The kill came too late to prove anything."
        assert {run for number, end in committed.items() for run in runs[number::3][:end]} <= catalog.runs()

    with Server(tmp_path):
        broker.drained(catalog.topic)
    assert catalog.runs() == set(runs)


@pytest.mark.parametrize("protocol", ["classic", "consumer"])
def test_two_servers_share_the_partitions_and_one_takes_over(broker, tmp_path, protocol):
    catalog = Catalog(tmp_path, broker, broker.create(partitions=4))
    if protocol == "consumer":
        catalog.configure({"group.protocol": "consumer", "session.timeout.ms": None, "heartbeat.interval.ms": None})
    with Server(tmp_path) as first:
        runs = catalog.send(3000)
        with Server(tmp_path) as second:
            runs |= catalog.send(3000)
            eventually(lambda: len(status(first)["partitions"]) == len(status(second)["partitions"]) == 2)
            runs |= catalog.send(3000)
            eventually(lambda: second.metric('kafka_messages_total{outcome="stored"}'))
            second.stop()
            runs |= catalog.send(1000)
        broker.drained(catalog.topic)

        assert len(status(first)["partitions"]) == 4
        assert catalog.runs() == runs


def test_sigterm_commits_exactly_what_is_stored(broker, tmp_path):
    catalog = Catalog(tmp_path, broker, broker.create(), properties={"max.poll.records": 50})
    catalog.send(20_000)
    with Server(tmp_path) as server:
        eventually(lambda: broker.committed(catalog.topic)[0])
        server.stop()

    assert len(catalog.runs()) == broker.committed(catalog.topic)[0] < 20_000
    assert broker.admin.describe_consumer_groups([catalog.topic])[catalog.topic].result().members == []


def test_missing_topics_are_reported_and_never_created(broker, tmp_path):
    catalog = Catalog(tmp_path, broker, "late", dead_letter_topic="absent")
    with Server(tmp_path) as server:
        reaches(server, "failing", "no topic late")
        assert catalog.diagnosis() == "failed Kafka has no topic late."
        assert "late" not in broker.topics()

        broker.create("late")
        broker.send("late", ["bad", event("good")])
        broker.drained("late")
        reaches(server, "failing", "no topic absent")
        assert catalog.runs() == {"good"}
        assert [entry["dead_letter_topic"] for entry in set_aside(server)] == [None]
        assert "absent" not in broker.topics()


def test_offsets_out_of_range_and_changed_settings(broker, tmp_path):
    expired, rewound = broker.create(), broker.create()
    for topic, offset in ((expired, 2), (rewound, 500)):
        broker.send(topic, [event(f"{topic}-{index}") for index in range(10)])
        request = ConsumerGroupTopicPartitions(topic, [TopicPartition(topic, 0, offset)])
        broker.admin.alter_consumer_group_offsets([request])[topic].result()
    for deleted in broker.admin.delete_records([TopicPartition(expired, 0, 7)]).values():
        deleted.result()

    catalog = Catalog(tmp_path, broker, expired)
    assert catalog.diagnosis() == "ok The topics have 1 partition, with 3 messages waiting."
    with Server(tmp_path) as server:
        broker.drained(expired)
        assert catalog.runs() == {f"{expired}-{index}" for index in (7, 8, 9)}
        assert [entry["fields"]["messages"] for entry in server.logged("kafka.expired")] == [5]

        catalog.configure(topics=rewound, group=rewound)
        broker.drained(rewound)
        assert len(catalog.runs()) == 13
        assert server.logged("kafka.rewound")
        assert status(server)["partitions"] == [f"{rewound}-0"]


def allow(broker, kind, name, operation):
    literal, allowed = kafka.ResourcePatternType.LITERAL, kafka.AclPermissionType.ALLOW
    rule = kafka.AclBinding(kind, name, literal, "User:cadastre", "*", operation, allowed)
    broker.admin.create_acls([rule])[rule].result()


def test_logins_over_tls_with_the_least_rights(broker, tmp_path):
    password = 'test-only "scram" \\ pass;word'
    scram = kafka.ScramCredentialInfo(kafka.ScramMechanism.SCRAM_SHA_512, 4096)
    login = kafka.UserScramCredentialUpsertion("cadastre", scram, password.encode())
    broker.admin.alter_user_scram_credentials([login])["cadastre"].result()
    dead = broker.create()
    catalog = Catalog(tmp_path, broker, broker.create())
    (tmp_path / "ca.pem").write_text(broker.certificate.read_text())
    trust = {"ssl.truststore.type": "PEM", "ssl.truststore.location": "ca.pem"}
    variables = {"PLAIN": PLAIN_PASSWORD, "SCRAM": password, "WRONG": "test-only-wrong"}

    def log_in(variable, properties):
        settings = {"brokers": broker.secure_address, "dead_letter_topic": dead}
        catalog.configure(properties, user="cadastre", password=f"${{{variable}}}", **settings)

    log_in("PLAIN", {})
    with Server(tmp_path, "--log-level", "debug", variables=variables) as server:
        reaches(server, "failing", "TLS with Kafka failed")
        log_in("WRONG", trust)
        reaches(server, "failing", "refused the login")
        log_in("PLAIN", trust)
        reaches(server, "failing", "refused access")

        allow(broker, kafka.ResourceType.TOPIC, catalog.topic, kafka.AclOperation.READ)
        allow(broker, kafka.ResourceType.GROUP, catalog.topic, kafka.AclOperation.READ)
        allow(broker, kafka.ResourceType.TOPIC, dead, kafka.AclOperation.WRITE)
        broker.send(catalog.topic, [event("plain"), "bad"])
        broker.drained(catalog.topic)
        reaches(server, "consuming")
        assert [letter.value() for letter in broker.read(dead)] == [b"bad"]

        joins = len(server.logged("kafka.assigned"))
        log_in("SCRAM", trust | {"sasl.mechanism": "SCRAM-SHA-512"})
        eventually(lambda: len(server.logged("kafka.assigned")) > joins)
        broker.send(catalog.topic, [event("scram")])
        broker.drained(catalog.topic)

        assert catalog.runs() == {"plain", "scram"}
        assert server.logged("library")
        assert "test-only" not in server.log_file.read_text()


def test_a_broker_that_is_down_at_the_start_or_restarts(broker, tmp_path):
    catalog = Catalog(tmp_path, broker, broker.create(partitions=2))
    runs = catalog.send(100)
    broker.kill()
    with Server(tmp_path) as server, Server(tmp_path) as leaving:
        reaches(server, "failing", "does not answer")
        server.get("/healthz")
        leaving.stop()
        broker.start()
        reaches(server, "consuming")

        runs |= catalog.send(10_000)
        broker.kill()
        reaches(server, "failing", "does not answer")
        broker.start()
        runs |= catalog.send(100)
        reaches(server, "consuming")
        broker.drained(catalog.topic)

        assert catalog.runs() == runs
        assert len(server.logged("kafka.recovered")) == 2
        assert len(server.logged("library")) < 40
