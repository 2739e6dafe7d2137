"""A `cadastre serve` process on a fixed loopback port, which a test may kill, stall and start again."""

import http.client
import json
import os
import signal
import subprocess
import threading
import time

from ports import free_port
from project import CADASTRE
from waiting import DEADLINE, eventually


class Replica:
    def __init__(self, folder, headers=None):
        self.folder = folder
        self.port = free_port()
        self.headers = headers or {}
        self.log_file = folder.parent / f"serve-{self.port}.log"
        self.process = None
        self._own = threading.local()

    def launch(self):
        command = [CADASTRE, "-C", self.folder, "serve", "--port", str(self.port), "--log-format", "json"]
        environment = os.environ | {"CADASTRE_JAVA_OPTS": "-Xmx512m -XX:TieredStopAtLevel=1"}
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True, env=environment)
        return self

    def listening(self):
        assert self.process.stdout.readline().startswith("Listening"), self.log_file.read_text()
        return self

    def start(self):
        return self.launch().listening()

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def stop(self):
        self.process.terminate()
        assert self.process.wait() == 0

    def stall_when(self, condition, what):
        """Freezes the process, at a moment when the condition holds."""

        def caught():
            if not condition():
                return False
            self.process.send_signal(signal.SIGSTOP)
            # Twice, since the database may still be working through what was sent.
            if condition() and condition():
                return True
            self.resume()
            return False

        eventually(caught, what)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def request(self, method, path, body=None, headers=None):
        """Gives the response and its body, over a connection that each thread keeps. Never sends twice."""
        if getattr(self._own, "process", None) is not self.process or time.monotonic() - self._own.used > 10:
            self._own.connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=DEADLINE)
            self._own.process = self.process
        self._own.used = time.monotonic()
        try:
            self._own.connection.request(method, path, body, self.headers if headers is None else headers)
            response = self._own.connection.getresponse()
            return response, response.read()
        except (OSError, http.client.HTTPException):
            self._own.connection.close()
            raise

    def code(self, path):
        return self.request("GET", path)[0].status

    def text(self, path):
        response, body = self.request("GET", path)
        assert response.status == 200, (path, body)
        return body.decode()

    def get(self, path):
        return json.loads(self.text(path))

    def post(self, path, content):
        response, body = self.request("POST", path, json.dumps(content))
        return response.status, json.loads(body) if body else None

    def status(self):
        return self.get("/api/v1/status")

    def series(self, name):
        """A metric's values, by their labels."""
        prefix = f"cadastre_{name}"
        lines = (line[len(prefix) :] for line in self.text("/metrics").splitlines() if line.startswith(prefix))
        return {
            labels: float(value) for labels, _, value in (line.rpartition(" ") for line in lines) if labels[:1] in "{"
        }

    def metric(self, name):
        values = self.series(name)
        assert values, name
        return sum(values.values())

    def leads(self):
        return self.metric("replica_leads") == 1

    def logged(self, event):
        entries = (json.loads(line) for line in self.log_file.read_text().splitlines() if line.startswith("{"))
        return [entry for entry in entries if entry["event"] == event]


def start_together(*replicas):
    for replica in replicas:
        replica.launch()
    for replica in replicas:
        replica.listening()


def leader_and_follower(one, other):
    eventually(lambda: one.leads() != other.leads(), "one leader")
    return (one, other) if one.leads() else (other, one)
