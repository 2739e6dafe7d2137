"""Runs Cadastre's recognisers and Presidio over the same texts."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from measuring import HERE, LAUNCHER, Run, measure

PRESIDIO = "presidio-analyzer==2.2.366"
SPACY = ["python=3.11", "pip", "spacy=3.8.11", "spacy-model-en_core_web_lg=3.8.0"]


def presidio(texts: list[str], warm_up: list[str]) -> Run:
    prefix = Path(os.environ["CADASTRE_TOOLS"]) / "presidio"
    # It is made last, so an interrupted installation is redone.
    installed = prefix / PRESIDIO
    if not installed.exists():
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", *SPACY], check=True)
        subprocess.run([prefix / "bin/pip", "install", "--quiet", PRESIDIO], check=True)
        installed.touch()
    return over(texts, warm_up, [prefix / "bin/python", HERE / "peer_presidio.py"], [])


def cadastre(texts: list[str], warm_up: list[str], model: Path | None = None) -> Run:
    """With the jars and the JVM options of the command line."""
    subprocess.run([LAUNCHER, "--version"], check=True, stdout=subprocess.DEVNULL)
    home = HERE.parent / "target/launcher/current"
    plugins = os.environ.get("CADASTRE_PLUGINS", HERE.parent / "plugins")
    java = ["java", f"@{home}/conf/jvm.options", "-cp", f"{home}/lib/*:{plugins}/*", HERE / "FindSpans.java"]
    return over(texts, warm_up, java, [model] if model else [])


def over(texts: list[str], warm_up: list[str], command: list, arguments: list) -> Run:
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump({"texts": texts, "warm_up": warm_up}, file)
        file.flush()
        return measure(*command, file.name, *arguments)
