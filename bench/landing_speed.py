"""Times `cadastre ingest` in a 512 MB heap beside two psycopg and PyIceberg scripts, whole process."""

import os
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg2
import pyarrow as pa
import pyarrow.compute as pc
from pyiceberg.catalog.sql import SqlCatalog

from measuring import HERE, LAUNCHER, Run, limit_heap, measure, options, peak, print_heading, print_row, seconds
from targets import at_least, print_targets

ORDERS = """
CREATE UNLOGGED TABLE orders AS SELECT
  id::bigint,
  (id::bigint * 7919 %% 1000003)::int AS customer_id,
  left(md5(id::text), 12) || '@example.com' AS email,
  (ARRAY['new', 'paid', 'sent', 'returned'])[id %% 4 + 1] AS status,
  (id::bigint * 104729 %% 10000000 / 100.0)::numeric(12, 2) AS amount,
  nullif(id %% 20, 0) / 100.0::float8 AS discount,
  id %% 3 > 0 AS paid,
  date '2024-01-01' + id %% 900 AS due,
  timestamptz '2024-01-01 00:00Z' + id * interval '1.234567 seconds' AS placed_at
FROM generate_series(1, %s) id
"""
CONTRACT = """\
config: {template_version: "1.0", source_type: relational, source_system: {source: shop}}
entities:
  - {name: Orders, query: select * from orders}
"""
TABLES = ("peer.cursor", "peer.copy", "sales_shop.orders")


@contextmanager
def database(rows: int) -> Iterator[str]:
    server = os.environ["CADASTRE_TEST_POSTGRES_URL"]
    name = f"landing_{uuid.uuid4().hex}"
    url = urlsplit(server)._replace(path=f"/{name}").geturl()
    execute(server, f"CREATE DATABASE {name}")
    try:
        execute(url, ORDERS % rows)
        # Or the first reader would pay for marking the rows as committed.
        execute(url, "VACUUM ANALYZE orders")
        yield url
    finally:
        execute(server, f"DROP DATABASE {name} WITH (FORCE)")


def execute(url: str, statement: str) -> None:
    with closing(psycopg2.connect(url)) as connection:
        connection.autocommit = True
        connection.cursor().execute(statement)


def make_project(folder: Path, url: str) -> SqlCatalog:
    server = urlsplit(url)
    (folder / "ingest").mkdir()
    (folder / "ingest/Sales_Shop.yaml").write_text(CONTRACT)
    (folder / "cadastre.yaml").write_text(f"""\
version: 1
sources:
  lake: {{kind: iceberg, properties: {{type: sql, uri: "sqlite:///catalog.db", warehouse: "file://{folder}/warehouse"}}}}
  shop:
    kind: jdbc
    url: jdbc:postgresql://{server.hostname}:{server.port}{server.path}
    user: {server.username}
    password: {server.password}
""")
    return SqlCatalog("default", uri=f"sqlite:///{folder}/catalog.db", warehouse=f"file://{folder}/warehouse")


def require_equal(catalog: SqlCatalog, rows: int) -> None:
    """Compares every value, a column at a time so that the tables need not fit in memory."""
    for field in catalog.load_table(TABLES[0]).schema().fields:
        first, *others = (column(catalog, table, field.name) for table in TABLES)
        if len(first) != rows or not all(other.equals(first) for other in others):
            sys.exit(f"The tables disagree about {field.name}.")


def column(catalog: SqlCatalog, table: str, name: str) -> pa.ChunkedArray:
    rows = catalog.load_table(table).scan(selected_fields=tuple({"id", name})).to_arrow()
    # Sorting joins the chunks, and an array of plain strings holds only 2 GB.
    values = rows[name].cast(pa.large_string()) if pa.types.is_string(rows[name].type) else rows[name]
    return values.take(pc.sort_indices(rows["id"]))


def one_round(url: str, rows: int, compare: bool) -> list[Run]:
    """Each side starts from an empty lake. They take turns, so that a busy moment hits all."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        catalog = make_project(folder, url)
        # Untimed: the launcher builds what has changed.
        measure(LAUNCHER, "-C", folder, "ingest", "--dry-run", "--format", "json")
        runs = [measure(sys.executable, HERE / "peer_landing.py", way, url, folder) for way in ("cursor", "copy")]
        runs.append(measure(LAUNCHER, "-C", folder, "ingest", "--format", "json"))
        if compare:
            require_equal(catalog, rows)
        return runs


def main() -> None:
    chosen = options(__doc__)
    rows = chosen.size(10_000_000)
    limit_heap(512)
    with database(rows) as url:
        rounds = [one_round(url, rows, turn == 0) for turn in range(chosen.rounds)]
    sides = [list(side) for side in zip(*rounds)]
    times = [seconds(side) for side in sides]
    print_heading("Rows", "Side", "Time", "As long as Cadastre", "Peak memory")
    for name, time, side in zip(("Batches from a cursor", "COPY into PyArrow", "Cadastre"), times, sides):
        print_row(f"{rows:,}", name, f"{time:.1f} s", f"{time / times[-1]:.2f}×", f"{peak(side):.0f} MB")
    print_targets(chosen, at_least("landing rows against psycopg's batches", times[0] / times[-1], 1, "×"))


if __name__ == "__main__":
    main()
