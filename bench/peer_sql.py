"""Column lineage with sqlglot: each query is qualified once, and each of its columns walked to its tables."""

import json
import sys
from pathlib import Path

from sqlglot import exp, parse_one
from sqlglot.lineage import to_node
from sqlglot.optimizer import build_scope, qualify
from sqlglot.schema import MappingSchema


def lineage(sql: str, schema: MappingSchema) -> list[list[str]]:
    query = qualify.qualify(parse_one(sql), schema=schema, identify=False)
    scope = build_scope(query)
    # As sqlglot's own lineage() does for a whole query, but by position, since some queries repeat a name.
    shared = {"trim_selects": False, "_cache": {}, "_scope_meta": {}}
    columns = []
    for position in range(len(query.selects)):
        nodes = to_node(position, scope, None, schema, **shared).walk()
        leaves = [node for node in nodes if isinstance(node.expression, exp.Table)]
        columns.append(sorted({f"{leaf.expression.name}.{leaf.name.rpartition('.')[2]}" for leaf in leaves}))
    return columns


def main() -> None:
    corpus = Path(sys.argv[1])
    schemas = {
        suite: MappingSchema(
            {table: {column["name"]: column["type"] for column in columns} for table, columns in tables.items()}
        )
        for suite, tables in json.loads((corpus / "schema.json").read_text()).items()
    }
    queries = sorted((corpus / "queries").glob("*.sql"))
    json.dump({file.stem: lineage(file.read_text(), schemas[file.stem.split("-")[0]]) for file in queries}, sys.stdout)


if __name__ == "__main__":
    main()
