"""Times `cadastre sql` against sqlglot on the TPC-DS and TPC-H queries, whole process, and prints a Markdown table."""

import json
import sys
from functools import partial
from pathlib import Path

import pyarrow as pa
from pyiceberg.catalog.sql import SqlCatalog

import estates
from measuring import HERE, LAUNCHER, Run, estate, figures, measure, options, print_heading, print_row


def make(folder: Path, suites: dict) -> None:
    """A project with an Iceberg source for each suite, since each has a `customer` table of its own."""
    folder.mkdir(parents=True)
    for suite, tables in suites.items():
        catalog = SqlCatalog("default", uri=f"sqlite:///{folder}/{suite}.db", warehouse=(folder / suite).as_uri())
        catalog.create_namespace(suite)
        for table, columns in tables.items():
            catalog.create_table((suite, table), pa.schema((column["name"], pa.string()) for column in columns))
    sources = "".join(
        f'  {suite}: {{kind: iceberg, properties: {{type: sql, uri: "sqlite:///{suite}.db"}}}}\n' for suite in suites
    )
    estates.write(folder / "cadastre.yaml", f"version: 1\nsources:\n{sources}")


def ours(project: Path, corpus: Path, suites: dict) -> Run:
    """One process for each suite, added up. The answer has the form that the peer prints."""
    runs = []
    for suite in suites:
        files = sorted((corpus / "queries").glob(f"{suite}-*.sql"))
        choices = ("--dialect", "duckdb", "--source", suite, "--format", "json")
        runs.append(measure(LAUNCHER, "-C", project, "sql", *files, *choices))
    answer = {
        Path(statement["file"]).stem: [inputs(column) for column in statement["columns"]]
        for run in runs
        for statement in run.answer["statements"]
    }
    return Run(sum(run.seconds for run in runs), max(run.megabytes for run in runs), answer)


def inputs(column: dict) -> list[str]:
    every = column["sources"] + column["indirect"]
    return sorted({f"{each['dataset'].rpartition('.')[2]}.{each['column']}" for each in every})


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--corpus", type=Path, default=HERE / "../../shared/corpus/sql-lineage")
    chosen = parser.parse_args()
    corpus = chosen.corpus.resolve()
    if not (corpus / "schema.json").is_file():
        sys.exit(f"{corpus} has no schema.json. Give --corpus the folder that holds it and queries/.")
    suites = json.loads((corpus / "schema.json").read_text())
    print_heading("Queries", "Columns", "sqlglot", "Cadastre", "Cadastre's peak memory")
    with estate(chosen.keep, "sql", partial(make, suites=suites)) as project:
        sides = (partial(measure, sys.executable, HERE / "peer_sql.py", corpus), partial(ours, project, corpus, suites))
        # The first round is untimed: it fills the system's file cache, and Python's, for both sides.
        rounds = [[side() for side in sides] for _ in range(chosen.rounds + 1)]
    for peer, own in rounds:
        if differing := [query for query, columns in peer.answer.items() if own.answer.get(query) != columns]:
            sys.exit(f"The two sides disagree about {', '.join(differing)}.")
    answer = rounds[0][0].answer
    timed = [list(side) for side in zip(*rounds[1:], strict=True)]
    print_row(str(len(answer)), str(sum(map(len, answer.values()))), *figures(*timed))


if __name__ == "__main__":
    main()
