"""A real Apicurio Registry on loopback, through its Confluent-compatible API."""

import json
import os
import subprocess
import time
from urllib.parse import quote

import pytest
import requests

from ports import free_port
from project import Project, write

HEADERS = {"Content-Type": "application/vnd.schemaregistry.v1+json"}


class Registry:
    def __init__(self, url):
        self.url = url

    def send(self, method, path, body=None):
        answer = requests.request(method, self.url + path, json=body, headers=HEADERS, timeout=60)
        assert answer.ok, answer.text
        return answer.json()

    def register(self, subject, schema, kind="AVRO", references=()):
        text = schema if kind == "PROTOBUF" else json.dumps(schema)
        body = {"schema": text, "schemaType": kind, "references": list(references)}
        self.send("POST", f"/subjects/{quote(subject, safe='')}/versions", body)

    def accepts(self, subject, schema):
        body = {"schema": json.dumps(schema)}
        answer = requests.post(f"{self.url}/subjects/{subject}/versions", json=body, headers=HEADERS, timeout=60)
        assert answer.status_code in (200, 409), answer.text
        return answer.ok

    def is_up(self):
        try:
            return requests.get(f"{self.url}/subjects", timeout=60).ok
        except requests.ConnectionError:
            return False


@pytest.fixture(scope="module")
def registry(tmp_path_factory):
    home = tmp_path_factory.mktemp("apicurio")
    subprocess.run(["tar", "-xzf", os.environ["APICURIO_ARCHIVE"], "-C", home], check=True)
    port = free_port()
    settings = {
        "quarkus.http.host": "127.0.0.1",
        "quarkus.http.port": port,
        "quarkus.oidc.tenant-enabled": "false",
        "registry.enable.sentry": "false",
    }
    command = ["java", "-Xmx256m", "-XX:TieredStopAtLevel=1", *(f"-D{key}={value}" for key, value in settings.items())]
    registry = Registry(f"http://127.0.0.1:{port}/apis/ccompat/v6")
    with subprocess.Popen([*command, "-jar", next(home.glob("*-runner.jar"))], cwd=home) as process:
        try:
            deadline = time.monotonic() + 300
            while not registry.is_up():
                assert process.poll() is None and time.monotonic() < deadline, "Apicurio did not start."
                time.sleep(0.5)
            yield registry
        finally:
            process.terminate()


@pytest.fixture
def project(tmp_path, lake, registry):
    """Each test finds the registry empty."""
    for subject in registry.send("GET", "/subjects"):
        registry.send("DELETE", f"/subjects/{quote(subject, safe='')}")
    project = Project(tmp_path, lake, "unused")
    source = {"kind": "schema-registry", "url": registry.url}
    write(tmp_path / "cadastre.yaml", {"version": 1, "sources": {"lake": source}})
    return project


def record(*fields, name="Event"):
    return {"type": "record", "name": name, "fields": list(fields)}


def field(name, kind, **more):
    return {"name": name, "type": kind, **more}


def reference(name, subject):
    return [{"name": name, "subject": subject, "version": 1}]


def drift(project, topic, schema, status):
    (project.folder / "next.avsc").write_text(json.dumps(schema))
    return project.run("drift", f"lake:{topic}", "--schema", project.folder / "next.avsc", status=status)


def test_three_languages_are_read_with_their_references_and_odd_names(project, registry):
    registry.register("address", record(field("city", "string"), name="Address"))
    registry.register("avro-value", record(field("home", "Address")), references=reference("Address", "address"))
    registry.register("json-value", {"type": "object", "properties": {"email": {"type": "string"}}}, "JSON")
    registry.register("proto-value", 'syntax = "proto3"; message Event { int64 id = 4; }', "PROTOBUF")
    registry.register("a/b c+%é-value", "string")
    # The reference names version 1, whatever comes later.
    registry.register("address", record(field("city", "string"), field("zip", "int", default=0), name="Address"))

    project.run("sync")

    assert {name: [column["name"] for column in file["columns"]] for name, file in project.files().items()} == {
        ("address",): ["city", "zip"],
        ("avro",): ["home", "home.city"],
        ("json",): ["email"],
        ("proto",): ["id"],
        ("a/b c+%é",): ["value"],
    }


def test_a_deleted_subject_is_missing(project, registry):
    registry.register("gone-value", record(field("id", "long")))
    project.run("sync")
    registry.send("DELETE", "/subjects/gone-value")

    assert "table-missing" in {finding["code"] for finding in project.json("check", status=1)["findings"]}


FIRST = record(field("id", "int"), field("note", "string"))
SECOND = record(field("id", "int"), field("note", "string", default=""))
PROPOSALS = {
    "widened": record(field("id", "long"), field("note", "string", default="")),
    "added": record(*SECOND["fields"], field("more", "int")),
    "optional": record(*SECOND["fields"], field("more", ["null", "int"], default=None)),
    "removed": record(field("id", "int")),
}


@pytest.mark.parametrize(
    "level, accepted",
    [
        ("BACKWARD", {"widened", "optional", "removed"}),
        ("FORWARD", {"added", "optional", "removed"}),
        ("FULL_TRANSITIVE", {"optional"}),
    ],
)
def test_drift_gives_the_verdicts_that_the_registrys_own_level_enforces(project, registry, level, accepted):
    registry.send("PUT", "/config", {"compatibility": level})
    for topic, proposal in PROPOSALS.items():
        registry.register(f"{topic}-value", FIRST)
        registry.register(f"{topic}-value", SECOND)

        drift(project, topic, proposal, status=0 if topic in accepted else 1)

        assert registry.accepts(f"{topic}-value", proposal) == (topic in accepted), topic


def test_a_subjects_level_outranks_the_registrys(project, registry):
    registry.send("PUT", "/config", {"compatibility": "BACKWARD"})
    registry.register("own-value", SECOND)
    registry.send("PUT", "/config/own-value", {"compatibility": "FORWARD"})

    assert "schema-incompatible" in drift(project, "own", PROPOSALS["widened"], status=1)
    assert not registry.accepts("own-value", PROPOSALS["widened"])
