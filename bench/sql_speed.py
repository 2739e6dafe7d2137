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
    """One Iceberg catalog. Each suite has a `customer` table, so that one gets the columns of both."""
    tables: dict[str, list[str]] = {}
    for suite in suites.values():
        for table, columns in suite.items():
            tables.setdefault(table, []).extend(column["name"] for column in columns)
    folder.mkdir(parents=True)
    catalog = SqlCatalog("default", uri=f"sqlite:///{folder}/catalog.db", warehouse=(folder / "warehouse").as_uri())
    catalog.create_namespace("tpc")
    for table, names in tables.items():
        catalog.create_table(("tpc", table), pa.schema((name, pa.string()) for name in names))
    estates.write_settings(folder, ["tpc"])


def ours(project: Path, corpus: Path) -> Run:
    """The answer has the form that the peer prints."""
    files = sorted((corpus / "queries").glob("*.sql"))
    run = measure(LAUNCHER, "-C", project, "sql", *files, "--dialect", "duckdb", "--format", "json")
    run.answer = {
        Path(statement["file"]).stem: [inputs(column) for column in statement["columns"]]
        for statement in run.answer["statements"]
    }
    return run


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
        sides = (partial(measure, sys.executable, HERE / "peer_sql.py", corpus), partial(ours, project, corpus))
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
