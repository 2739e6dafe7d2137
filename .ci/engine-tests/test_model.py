"""A real language model, served by Ollama on loopback, is measured on the demo and then drafts it."""

import json
import os
import subprocess
import time

import pytest
import requests
import yaml

from ports import free_port
from project import CADASTRE, write

NAME = "smollm2-1.7b-instruct"
# Its threads spin while they wait for each other, so on a busy machine a second one is far slower than none.
RECIPE = '''
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER num_ctx 2048
PARAMETER num_thread 1
'''


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    port = free_port()
    home = tmp_path_factory.mktemp("ollama")
    ollama = os.environ["OLLAMA"]
    environment = {"HOME": str(home), "OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1"}
    (home / "Modelfile").write_text(f"FROM {os.environ['MODEL_FILE']}{RECIPE}")
    with subprocess.Popen([ollama, "serve"], env=environment) as server:
        try:
            deadline = time.monotonic() + 300
            while not is_ready(port):
                assert server.poll() is None and time.monotonic() < deadline, "Ollama did not start."
                time.sleep(1)
            subprocess.run([ollama, "create", NAME, "--file", home / "Modelfile"], env=environment, check=True)
            yield {"url": f"http://127.0.0.1:{port}/v1", "name": NAME, "revision": "31b70e2-Q4_0", "timeout": "10m"}
        finally:
            server.terminate()


def is_ready(port):
    try:
        return requests.get(f"http://127.0.0.1:{port}/api/version", timeout=5).ok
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
