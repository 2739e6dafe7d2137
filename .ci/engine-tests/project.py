"""A Cadastre project, driven through the command line as a user would."""

import itertools
import json
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import yaml

CADASTRE = Path(__file__).resolve().parents[2] / "cadastre"

HOSTILE_TEXTS = [
    "It's \"quoted\", `ticked` and ''doubled''.",
    "'; DROP TABLE texts; --",
    "\\'; DROP TABLE texts; --",
    "C:\\new\\table \\u0041 \\0041 100\\% a\\_b ends in \\",
    "First;\n-- second\n\tthird\rfourth; /* never closed",
    "${env:HOME} ${spark.master} $name $5 :parameter ? {braces} %s",
    "顧客の住所, имя, שם, 😀",
    "A break\nbeside 😀, a 'quote' and a \\0041 backslash",
    "Editors create tags, drop  branches and write ordered by date.",
    "bell \a, escape \x1b, separator \u2028, override \u202e.",
]


class Project:
    def __init__(self, folder, lake, namespace, owner_property="owner"):
        self.folder = folder
        self.owner_property = owner_property
        source = {
            "kind": "iceberg",
            "catalog": "ice",
            "properties": {"type": "sql", "uri": f"sqlite:///{lake.database}", "warehouse": lake.warehouse},
            "include": [f"{namespace}.*"],
            "property_names": {"owner": owner_property},
        }
        (folder / "governance").mkdir()
        write(folder / "cadastre.yaml", {"version": 1, "sources": {"lake": source}})
        write(folder / "governance/teams.yaml", {"version": 1, "teams": {"team-a": {"contact": "#a"}}})

    def run(self, *arguments, status=0):
        result = subprocess.run([CADASTRE, "-C", self.folder, *arguments], capture_output=True, text=True)
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout

    def json(self, *arguments, status=0):
        return json.loads(self.run(*arguments, "--format", "json", status=status))

    @contextmanager
    def serving(self, port=0):
        """Runs the server, and gives its address."""
        command = [CADASTRE, "-C", self.folder, "serve", "--port", str(port), "--format", "json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield json.loads(server.stdout.readline())["url"]
            finally:
                server.terminate()
        assert server.returncode == 0

    def sql(self, dialect):
        return self.run("plan", "--format", "sql", "--dialect", dialect, "--catalog", "ice")

    def files(self):
        """The content of each dataset's file, by the parts of its name."""
        return {name: yaml.safe_load(file.read_text()) for name, file in self._paths()}

    def describe(self):
        """Fills in the files that sync wrote. Returns each dataset's texts, with columns keyed by ID if any."""
        # One table has as many columns as there are texts, so each text is used.
        texts = itertools.cycle(HOSTILE_TEXTS)
        declared = {}
        for name, file in self._paths():
            content = yaml.safe_load(file.read_text())
            declared[name] = {"description": next(texts), "owner": "team-a", "domain": "sales"}
            content.update(declared[name])
            for column in content["columns"]:
                column.update(classification="internal", description=next(texts))
                column.pop("pending", None)
                declared[name][column.get("id", column["name"])] = column["description"]
            write(file, content)
        return declared

    def _paths(self):
        source = self.folder / "governance/lake"
        for file in sorted(source.rglob("*.yaml")):
            if file.name != "_defaults.yaml":
                yield tuple(unquote(part) for part in file.relative_to(source).with_suffix("").parts), file


def write(file, content):
    # SnakeYAML Engine does not read the short escape for a line separator.
    file.write_text(yaml.safe_dump(content, sort_keys=False).replace("\\L", "\\u2028"))
