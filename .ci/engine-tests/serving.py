"""`cadastre serve` as a process that a test can watch and kill, and what such tests share."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import requests

from project import CADASTRE


def certificate(folder, name="server"):
    """A self-signed certificate for loopback, and its key."""
    chain, key = folder / f"{name}.crt", folder / f"{name}.key"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -days 30 -subj /CN=localhost -addext".split()
    command += ["subjectAltName=DNS:localhost,IP:127.0.0.1", "-out", chain, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return chain, key


class Server:
    def __init__(self, folder, *options, variables=None, heap="512m"):
        handle, name = tempfile.mkstemp(".log", dir=folder)
        self.log_file = Path(name)
        command = [CADASTRE, "-C", folder, "serve", "--port", "0", "--format", "json", "--log-format", "json", *options]
        environment = os.environ | {"CADASTRE_JAVA_OPTS": f"-Xmx{heap} -XX:TieredStopAtLevel=1"} | (variables or {})
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=handle, text=True, env=environment)
        os.close(handle)
        started = self.process.stdout.readline()
        assert '"url"' in started, self.log_file.read_text()
        self.url, self.port = json.loads(started)["url"], json.loads(started)["port"]

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.kill()
        # Pytest shows this when the test fails.
        print(self.log_file.read_text())

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        self.process.terminate()
        assert self.process.wait(60) == 0

    def get(self, path):
        answer = requests.get(self.url + path)
        answer.raise_for_status()
        return answer

    def metric(self, series):
        lines = self.get("/metrics").text.splitlines()
        return next((float(line.split()[-1]) for line in lines if line.startswith(f"cadastre_{series} ")), None)

    def logged(self, event):
        """Fails on any line that is not JSON."""
        entries = map(json.loads, self.log_file.read_text().split("\n")[:-1])
        return [entry for entry in entries if entry["event"] == event]
