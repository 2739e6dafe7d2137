"""Two replicas on one PostgreSQL act as one server: jobs and alerts happen once, and each shows what the other did."""

import hashlib
import json
import secrets
import shutil
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lake import TEXT, Lake
from project import CADASTRE, write
from replica import Replica, leader_and_follower, start_together
from waiting import eventually

JOBS = {"scan": "scans_total", "monitor": "monitor_runs_total", "check": "check_runs_total"}
OFTEN = {"scan_every": "1s", "monitor_every": "1s", "check_every": "1s"}
TOKEN = secrets.token_urlsafe()
SCANNING = "select 1 from pg_locks where locktype = 'advisory' and classid = 1667326978"
TURN = "1667326981, hashtext(current_schema())"
AWAITING_TURN = "select 1 from pg_locks where locktype = 'advisory' and classid = 1667326981 and not granted"


class Webhook(ThreadingHTTPServer):
    def __init__(self):
        self.status = 200
        self.taken = []
        super().__init__(("127.0.0.1", 0), self.Handler)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            message, status = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server.status
            if status == 200:
                self.server.taken.append(message["cadastre"])
            self.send_response(status)
            self.end_headers()

        def log_message(self, *ignored):
            pass

    def events(self):
        return [f"{each['event']} {' '.join(each['causes'])}" for each in self.taken if each["kind"] == "promise"]


class Site:
    """A lake with empty tables, a store, a webhook, and the replicas that serve them."""

    def __init__(self, folder, postgres):
        self.folder = folder
        self.postgres = postgres
        self.database = postgres.new_database()
        self.webhook = Webhook()
        self.lake = Lake(folder)
        self.replicas = []
        for table in ("orders", "refunds", "invoices"):
            self.lake.create(("shop", table), [("id", TEXT), ("email", TEXT)])

    def pair(self, serve, shared_folder=False):
        project = self.folder / "one"
        (project / "governance/lake/shop").mkdir(parents=True)
        catalog = {"type": "sql", "uri": f"sqlite:///{self.lake.database}", "warehouse": self.lake.warehouse}
        token = {"role": ["steward", "producer"], "sha256": hashlib.sha256(TOKEN.encode()).hexdigest()}
        settings = {
            "version": 1,
            "sources": {"lake": {"kind": "iceberg", "catalog": "ice", "properties": catalog}},
            "store": self.postgres.store(self.database),
            "serve": serve,
            "auth": {"tokens": {"test": token}, "session_key": secrets.token_hex(32)},
            "alerts": {"webhook": f"http://127.0.0.1:{self.webhook.server_port}/"},
        }
        write(project / "cadastre.yaml", settings)
        promise(project, "orders")
        other = project if shared_folder else shutil.copytree(project, self.folder / "other")
        self.replicas = [Replica(folder, {"Authorization": f"Bearer {TOKEN}"}) for folder in (project, other)]
        start_together(*self.replicas)
        return leader_and_follower(*self.replicas)

    def settle(self, replica):
        """Waits for two further runs of each job, and for their messages."""
        for job in JOBS:
            for _ in range(2):
                before = replica.status()[job]["ended_at"]
                eventually(lambda: replica.status()[job]["ended_at"] != before, f"a further {job}")
        eventually(
            lambda: self.postgres.query("select count(*) from cadastre_outbox", self.database) == "0", "delivery"
        )


@pytest.fixture
def site(tmp_path, postgres):
    site = Site(tmp_path, postgres)
    yield site
    for replica in site.replicas:
        replica.kill()
    site.webhook.shutdown()
    site.webhook.server_close()


def promise(project, table, **more):
    """One that an empty table breaks."""
    content = {"version": 1, "quality": [{"rule": "row_count", "min": 1}]}
    write(project / f"governance/lake/shop/{table}.yaml", content | more)


def runs(*replicas):
    return {job: sum(replica.metric(counter) for replica in replicas) for job, counter in JOBS.items()}


def await_heartbeats(replica, count):
    """Between two of them, it has looked at what is due."""

    def seen_at():
        return next(each["seen_at"] for each in replica.status()["replicas"] if each["self"])

    for _ in range(count):
        last = seen_at()
        eventually(lambda: seen_at() != last, "a heartbeat")


def found(replica, words):
    return [hit["dataset"] for hit in replica.get(f"/api/v1/search?q={words}")["results"]]


def test_each_job_runs_once_and_both_show_it(site, report):
    site.webhook.status = 503
    leader, follower = site.pair({})

    eventually(lambda: all(follower.status()[job]["outcome"] == "complete" for job in JOBS), "the jobs")
    assert runs(leader) == dict.fromkeys(JOBS, 1) and runs(follower) == dict.fromkeys(JOBS, 0)
    for job in JOBS:
        assert follower.status()[job] == leader.status()[job]
        assert follower.status()[job]["replica"].endswith(f":{leader.port}")
        assert follower.metric(f"last_{job}_timestamp_seconds") == leader.metric(f"last_{job}_timestamp_seconds") > 0
    assert list(leader.series("promise_state").values()) == [2]
    eventually(lambda: follower.series("promise_state") == leader.series("promise_state"), "the promise's state")
    eventually(lambda: "table-undescribed" in follower.text("/dataset/checks?name=lake:shop.refunds"), "the findings")
    eventually(lambda: "503" in str(follower.status()["webhooks"][0]["problem"]), "the webhook's failure")
    site.webhook.status = 200
    eventually(lambda: len(site.webhook.taken) == 2 and follower.metric("webhook_up") == 1, "the webhook's recovery")

    follower.stop()
    follower.start()
    leader.stop()
    eventually(follower.leads, "the handover")
    leader.start()
    eventually(lambda: leader.metric("replicas") == 2, "both to be listed")
    follower.kill()
    eventually(leader.leads, "the takeover")
    await_heartbeats(leader, 3)
    assert runs(leader) == dict.fromkeys(JOBS, 0)

    # Other files are a reason to run each job again, and none to repeat an alert.
    settings = leader.folder / "cadastre.yaml"
    settings.write_text(settings.read_text().replace("kind: iceberg", "kind: iceberg\n    timeout: 40s"))
    eventually(lambda: all(runs(leader).values()), "the jobs on the changed files")
    await_heartbeats(leader, 2)

    assert runs(leader) == dict.fromkeys(JOBS, 1)
    assert len(leader.logged("scan.finished") + follower.logged("scan.finished")) == 2
    assert sorted(message["kind"] for message in site.webhook.taken) == ["finding", "promise"]
    assert not leader.logged("task.failed") + follower.logged("task.failed")
    report("1 scan, 1 monitor, 1 check and 2 alerts, each once, through a joint first start, 2 restarts and a kill")


def test_alerts_come_once_when_the_leader_is_killed_or_stalls(site, report):
    first, second = site.pair(OFTEN)
    site.settle(second)
    assert site.webhook.events() == ["broken lake:shop.orders"]
    assert runs(second) == dict.fromkeys(JOBS, 0)

    # A message that still waits, and a scan that is under way.
    site.webhook.status = 503
    for replica in (first, second):
        promise(replica.folder, "refunds")
    eventually(lambda: second.metric("webhook_up") == 0, "a failed delivery")
    first.stall_when(lambda: site.postgres.query(SCANNING), "a scan")
    first.kill()
    killed = time.monotonic()
    site.webhook.status = 200
    eventually(second.leads, "the takeover")
    after_kill = time.monotonic() - killed
    first.start()
    site.settle(first)
    assert site.webhook.events() == ["broken lake:shop.orders", "broken lake:shop.refunds"]

    second.stall_when(lambda: site.postgres.query(SCANNING), "a scan")
    stalled = time.monotonic()
    eventually(first.leads, "the takeover")
    after_stall = time.monotonic() - stalled
    site.lake.create(("shop", "coupons"), [("id", TEXT)])
    for replica in (first, second):
        promise(replica.folder, "invoices")
    site.settle(first)
    assert first.series("scans_total")['{outcome="failed"}'] == 0
    second.resume()
    eventually(lambda: second.logged("replica.follows"), "the stalled one to notice")
    site.settle(first)

    assert site.webhook.events() == [f"broken lake:shop.{table}" for table in ("orders", "refunds", "invoices")]
    assert len({message["id"] for message in site.webhook.taken}) == len(site.webhook.taken)
    assert found(second, "coupons") == ["lake:shop.coupons"] and first.leads() and not second.leads()
    report(
        f"{len(site.webhook.taken)} alerts, each once. "
        f"The other took over {after_kill:.0f} s after kill -9, and {after_stall:.0f} s after a stall"
    )


def test_alerts_do_not_flap_while_replicas_are_on_different_commits(site, report):
    leader, follower = site.pair(OFTEN)
    promise(leader.folder, "refunds")
    expected = ["broken lake:shop.orders", "broken lake:shop.refunds"]
    eventually(
        lambda: any(each["behind"] and each["self"] for each in follower.status()["replicas"]), "the lag to show"
    )
    site.settle(follower)
    told = site.webhook.events()
    assert sorted(told) == expected

    leader.stop()
    # Its heartbeats show that it has had chances to take over.
    for _ in range(3):
        before = follower.status()["replicas"]
        eventually(lambda: follower.status()["replicas"] != before, "a heartbeat")
    assert not follower.leads()
    promise(follower.folder, "refunds")
    eventually(follower.leads, "the takeover, once it has the commit")
    site.settle(follower)

    assert site.webhook.events() == told
    report(f"{len(told)} broken promises told once each, and none taken back")


@pytest.mark.parametrize("shared_folder", [False, True], ids=["own folders", "one folder"])
def test_each_shows_what_the_other_did(site, shared_folder, report):
    leader, follower = site.pair({"scan_every": "1s"}, shared_folder)
    eventually(lambda: found(follower, "invoices") == ["lake:shop.invoices"], "the first scan")
    delays = []

    def shows(condition, what):
        start = time.monotonic()
        eventually(condition, what)
        delays.append(f"{what} {time.monotonic() - start:.1f} s")

    for table in ("coupons", "parcels", "vouchers"):
        site.lake.create(("shop", table), [("id", TEXT)])
        eventually(lambda: found(leader, table), "the scan")
        shows(lambda: found(follower, table) == [f"lake:shop.{table}"], "a table")

    last = found(leader, "shop&column=id")[-1]
    event = {
        "eventType": "COMPLETE",
        "eventTime": datetime.now(UTC).isoformat(),
        "job": {"namespace": "scheduler", "name": "export"},
        "inputs": [{"namespace": "lake", "name": last.removeprefix("lake:")}],
        "outputs": [{"namespace": "wh", "name": "export"}],
    }
    assert follower.post("/api/v1/lineage/batch", [event | {"run": {"runId": f"r{n}"}} for n in range(50)])[0] == 200
    assert "wh:export" in leader.get(f"/api/v1/graph?dataset={last}&direction=downstream")["datasets"]
    shows(lambda: found(leader, "shop&column=id")[0] == last, "the rank by reads")

    silence = follower.post("/api/v1/silences", {"pattern": "lake:shop.*", "duration": "1h", "reason": "Backfill"})[1]
    assert [each["id"] for each in leader.get("/api/v1/silences")["silences"]] == [silence["id"]]

    form = {"Content-Type": "application/x-www-form-urlencoded"}
    cookie = leader.request("POST", "/login", f"token={TOKEN}", form)[0].getheader("Set-Cookie").split(";")[0]
    assert follower.request("GET", "/api/v1/status", headers={"Cookie": cookie})[0].status == 200

    def open_items(replica):
        queue = replica.get("/api/v1/review")["classifications"]
        return [item for item in queue if item["column"] == "email" and item["classification"]]

    assert not open_items(follower)
    subprocess.run([CADASTRE, "-C", leader.folder, "draft"], check=True, stdout=subprocess.DEVNULL)
    shows(lambda: len(open_items(follower)) == 3, "proposals")
    for item in open_items(follower):
        decision = {key: item[key] for key in ("dataset", "column", "version")} | {"action": "approve"}
        with ThreadPoolExecutor() as pool:
            answers = pool.map(lambda each: each.post("/api/v1/review", {"decisions": [decision]}), site.replicas)
        assert sorted(status for status, _ in answers) == [200, 409]
    for replica in site.replicas:
        assert len(replica.get("/api/v1/review/approved")["approved"]) == 3
        shows(lambda: not open_items(replica), "approvals")

    withdrawal = "/api/v1/review/approved?dataset=lake:shop.orders&column=email"
    with ThreadPoolExecutor() as pool, site.postgres.holding(TURN, site.database):
        answer = pool.submit(follower.request, "DELETE", withdrawal)
        eventually(lambda: site.postgres.query(AWAITING_TURN), "the withdrawal to wait for its turn")
        assert len(leader.get("/api/v1/review/approved")["approved"]) == 3
    assert answer.result()[0].status == 200
    assert len(leader.get("/api/v1/review/approved")["approved"]) == 2

    assert not leader.logged("task.failed") + follower.logged("task.failed")
    report("Seen on the other replica after: " + ", ".join(delays))
