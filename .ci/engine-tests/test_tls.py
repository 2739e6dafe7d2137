"""HTTPS with OpenSSL's files and clients: by the server itself, and through nginx as docs/tls.md configures it."""

import json
import os
import re
import ssl
import subprocess
import uuid
from datetime import UTC, datetime

import pytest
import requests
from openlineage.client import OpenLineageClient
from openlineage.client.event_v2 import Job, Run, RunEvent, RunState

from ports import free_port, listens
from project import CADASTRE, write
from serving import Server, certificate
from waiting import eventually

HOST = "catalog.example.com"
KEYS = {
    "RSA PRIVATE KEY": "genrsa -traditional -out server.key 2048",
    "EC PRIVATE KEY": "ecparam -genkey -name prime256v1 -out server.key",
    "EC PARAMETERS": "ecparam -genkey -name secp521r1 -out server.key",
    "BEGIN PRIVATE KEY": "genpkey -algorithm ed25519 -out server.key",
}


def project(folder, *roles):
    """Gives a token for each role."""
    (folder / "landing").mkdir()
    settings = {"version": 1, "sources": {"drop": {"kind": "files", "path": "landing"}}}
    write(folder / "cadastre.yaml", settings)
    made = {
        role: json.loads(
            subprocess.check_output([CADASTRE, "-C", folder, "token", role, "--role", role, "--format=json"])
        )
        for role in roles
    }
    if made:
        settings["auth"] = {"tokens": {role: {"role": role, "sha256": made[role]["sha256"]} for role in made}}
        write(folder / "cadastre.yaml", settings)
    return {role: made[role]["token"] for role in made}


def openssl(folder, arguments):
    subprocess.run(["openssl", *arguments.split()], cwd=folder, check=True, capture_output=True)


def test_chains_with_each_form_of_key_are_served_and_renewed_by_a_link(tmp_path):
    project(tmp_path)
    issue = "req -x509 -nodes -days 30"
    openssl(tmp_path, f"{issue} -newkey rsa:2048 -subj /CN=root -keyout root.key -out root.crt")
    openssl(tmp_path, f"{issue} -newkey rsa:2048 -subj /CN=ca -keyout ca.key -out ca.crt -CA root.crt -CAkey root.key")
    for index, (label, command) in enumerate(KEYS.items()):
        openssl(tmp_path, command)
        names = "-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
        openssl(tmp_path, f"{issue} -key server.key {names} -out {index}.crt -CA ca.crt -CAkey ca.key")
        parts = [(tmp_path / name).read_text() for name in ("server.key", f"{index}.crt", "ca.crt")]
        assert label in parts[0]
        (tmp_path / f"{index}.pem").write_text("".join(parts))
    (tmp_path / "live.pem").symlink_to("0.pem")

    with Server(tmp_path, "--tls-cert", "live.pem") as server:
        transport = {"type": "http", "url": server.url, "verify": str(tmp_path / "root.crt")}
        for index in range(len(KEYS)):
            if index:
                (tmp_path / "next.pem").symlink_to(f"{index}.pem")
                (tmp_path / "next.pem").replace(tmp_path / "live.pem")
                eventually(lambda: len(server.logged("tls.reloaded")) == index)
            assert ssl.get_server_certificate(("127.0.0.1", server.port)) == (tmp_path / f"{index}.crt").read_text()
            assert requests.get(f"{server.url}/healthz", verify=transport["verify"]).ok

        run, now = str(uuid.uuid4()), datetime.now(UTC).isoformat()
        event = RunEvent(eventType=RunState.START, eventTime=now, run=Run(run), job=Job("jobs", "sum"))
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SSL_CERT_FILE", transport["verify"])
            patch.setenv("REQUESTS_CA_BUNDLE", transport["verify"])
            OpenLineageClient(config={"transport": {"type": "http", "url": server.url}}).emit(event)
        assert requests.get(f"{server.url}/api/v1/runs/{run}", verify=transport["verify"]).ok
        with pytest.raises(requests.ConnectionError):
            requests.get(f"http://127.0.0.1:{server.port}/healthz")
        assert not server.logged("library")


class Proxy:
    """nginx with the documented server block, changed only in its addresses and folders."""

    def __init__(self, folder, server):
        self.folder, self.port = folder / "nginx", free_port()
        self.folder.mkdir()
        self.trusted, _ = certificate(self.folder, "catalog")
        block = re.search(r"```nginx\n(.*?)```", (CADASTRE.parent / "docs/tls.md").read_text(), re.S)[1]
        block = block.replace("listen 443", f"listen 127.0.0.1:{self.port}").replace(":8080", f":{server.port}")
        block = re.sub(r"/(etc/ssl/cadastre|var/log/nginx)/", f"{self.folder}/", block)
        temporary = "".join(f"{kind}_temp_path tmp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log access.log; {temporary} {block} }}"
        )
        self.process = subprocess.Popen(
            [os.environ["NGINX_PROGRAM"], "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]
        )
        eventually(lambda: self.process.poll() is not None or listens(self.port))
        assert self.process.poll() is None, self.logs()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.terminate()
        self.process.wait()

    def send(self, method, path, headers=None, **options):
        url, headers = f"https://127.0.0.1:{self.port}{path}", {"Host": HOST} | (headers or {})
        return requests.request(method, url, headers=headers, verify=self.trusted, allow_redirects=False, **options)

    def logs(self):
        return "".join(file.read_text() for file in self.folder.glob("*.log"))


def test_the_documented_proxy(tmp_path):
    tokens = project(tmp_path, "reader", "producer", "engine")
    with (tmp_path / "cadastre.yaml").open("a") as settings:
        settings.write(f"serve: {{url: 'https://{HOST}'}}\n")
    (tmp_path / "governance").mkdir()
    group = {"members": ["ada"], "grants": [{"datasets": ["drop:*"], "sees": "internal"}]}
    write(tmp_path / "governance/access.yaml", {"version": 1, "groups": {"analysts": group}})
    producer = {"Authorization": f"Bearer {tokens['producer']}"}
    trino = f"/trino/allow?token={tokens['engine']}"
    question = {
        "input": {"context": {"identity": {"user": "ada", "groups": []}}, "action": {"operation": "ExecuteQuery"}}
    }

    def event(megabytes):
        run = {"runId": "large", "facets": {"padding": {"text": "x" * (megabytes << 20)}}}
        return {"eventTime": "2026-06-01T10:00:00Z", "run": run, "job": {"namespace": "jobs", "name": "large"}}

    with Server(tmp_path, "--log-requests", heap="1g") as server, Proxy(tmp_path, server) as proxy:
        assert proxy.send("POST", "/api/v1/lineage", producer, json=event(60)).status_code == 200
        assert proxy.send("POST", "/api/v1/lineage", producer, json=event(65)).status_code == 413

        form = {"token": tokens["reader"]}
        login = proxy.send("POST", "/login", {"Origin": f"https://{HOST}"}, data=form)
        assert login.status_code == 303 and "Secure" in login.headers["Set-Cookie"]
        assert login.headers["Location"] == "/"
        assert proxy.send("POST", "/login", {"Origin": "https://other.example.com"}, data=form).status_code == 403
        session = {"Cookie": login.headers["Set-Cookie"].split(";")[0]}
        assert proxy.send("GET", "/api/v1/runs/large", session).status_code == 200
        assert proxy.send("GET", "/api/v1/search?q=" + "long+" * 2000, session).status_code == 200

        assert proxy.send("POST", trino, json=question).json() == {"result": True}
        server.stop()
        assert proxy.send("POST", trino, json=question).status_code == 502

        eventually(lambda: "POST /trino/allow 502" in proxy.logs())
        assert server.logged("request")
        assert not [token for token in tokens.values() if token in proxy.logs() + server.log_file.read_text()]


def test_the_proxy_does_not_expose_a_server_without_auth(tmp_path):
    project(tmp_path)
    with Server(tmp_path) as server, Proxy(tmp_path, server) as proxy:
        for host in (HOST, "localhost"):
            assert proxy.send("GET", "/api/v1/status", {"Host": host}).json()["error"]["code"] == "host-refused"
