"""A real language model, served by llama.cpp on loopback, is measured on the demo and then drafts it."""

import json
import os
import socket
import subprocess
import time

import pytest
import requests
import yaml
from project import CADASTRE, write


@pytest.fixture(scope="module")
def model():
    with socket.create_server(("127.0.0.1", 0)) as held:
        port = held.getsockname()[1]
    # llama.cpp's threads spin while they wait for each other, so on a busy machine a second one is far slower than none.
    options = f"--host 127.0.0.1 --port {port} --ctx-size 2048 --parallel 1 --threads 1 --no-webui".split()
    with subprocess.Popen([os.environ["LLAMA_SERVER"], "--model", os.environ["MODEL_FILE"], *options]) as server:
        try:
            deadline = time.monotonic() + 300
            while not is_ready(port):
                assert server.poll() is None and time.monotonic() < deadline, "llama.cpp did not start."
                time.sleep(1)
            url = f"http://127.0.0.1:{port}/v1"
            yield {"url": url, "name": "smollm2-1.7b-instruct", "revision": "31b70e2-Q4_0", "timeout": "10m"}
        finally:
            server.terminate()


def is_ready(port):
    try:
        return requests.get(f"http://127.0.0.1:{port}/health", timeout=5).ok
    except requests.RequestException:
        return False


def cadastre(folder, *arguments, statuses=(0,)):
    result = subprocess.run([CADASTRE, "-C", folder, *arguments, "--format", "json"], capture_output=True, text=True)
    assert result.returncode in statuses, result.stdout + result.stderr
    return json.loads(result.stdout)


def test_a_measured_model_drafts_the_demo(model, tmp_path):
    demo = tmp_path / "demo"
    subprocess.run([CADASTRE, "demo", demo], check=True, capture_output=True)
    with (demo / "cadastre.yaml").open("a") as settings:
        settings.write(f"model: {json.dumps(model)}\n")

    measured = cadastre(demo, "eval")
    assert measured["refused"]["rate"] < 0.1
    assert cadastre(demo, "eval", "--replay", ".cadastre/answers.jsonl")["scores"] == measured["scores"]

    for file in (demo / "governance/lake").rglob("[!_]*.yaml"):
        table = yaml.safe_load(file.read_text())
        for column in table["columns"]:
            del column["description"]
        write(file, table)
    drafted = cadastre(demo, "draft", statuses=(0, 2))["columns"]
    assert sum(column["description"] is not None for column in drafted) > 0.8 * len(drafted)

    cadastre(demo, "review", "approve", "lake:crm.learners", "--all-descriptions")
    approved = yaml.safe_load((demo / "governance/lake/crm/learners.yaml").read_text())["columns"]
    assert any(column.get("provenance") == "model-drafted-human-approved" for column in approved)
