"""Makes an Iceberg table of orders with faults in it, and states ten rules for Cadastre and for datacontract-cli."""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyiceberg.catalog.sql import SqlCatalog

ROWS_A_FILE = 1_000_000
STATUSES = ["new", "paid", "shipped", "returned"]
CURRENCIES = ["EUR", "USD", "GBP"]
LOGICAL_TYPES = dict.fromkeys(["id", "customer_id", "quantity"], "integer") | {"amount": "number", "discount": "number"}
# Each file breaks every rule that has a column, but for the nulls in id, so its bounds clear none of them.
RULES = {
    "id_present": {"rule": "not_null", "column": "id"},
    "customer_present": {"rule": "not_null", "column": "customer_id"},
    "email_present": {"rule": "not_null", "column": "email"},
    "id_unique": {"rule": "unique", "column": "id"},
    "status_known": {"rule": "accepted_values", "column": "status", "values": STATUSES},
    "currency_known": {"rule": "accepted_values", "column": "currency", "values": CURRENCIES},
    "amount_in_range": {"rule": "range", "column": "amount", "min": 0, "max": 1000},
    "quantity_in_range": {"rule": "range", "column": "quantity", "min": 1, "max": 20},
    "discount_in_range": {"rule": "range", "column": "discount", "min": 0, "max": 0.5},
    "has_rows": {"rule": "row_count", "min": 1},
}


def batch(first: int, rows: int, key_step: int) -> pa.Table:
    seeds = iter(range(first, first + 100))

    def chance() -> pa.Array:
        return pc.random(rows, initializer=next(seeds))

    def below(limit: int) -> pa.Array:
        return pc.floor(pc.multiply(chance(), limit)).cast(pa.int64())

    def spoilt(values: pa.Array, fault: object) -> pa.Array:
        return pc.if_else(pc.less(chance(), 0.001), pa.scalar(fault, values.type), values)

    customers = below(1_000_000)
    return pa.table(
        {
            "id": spoilt(pc.multiply(pa.array(range(first, first + rows)), key_step), 0),
            "customer_id": spoilt(customers, None),
            "email": spoilt(pc.binary_join_element_wise("user", customers.cast(pa.string()), "@example.com", ""), None),
            "status": spoilt(pa.array(STATUSES).take(below(len(STATUSES))), "lost"),
            "currency": spoilt(pa.array(CURRENCIES).take(below(len(CURRENCIES))), "eur"),
            "amount": spoilt(pc.round(pc.multiply(chance(), 1000), 2), -1.0),
            "quantity": spoilt(pc.add(below(20), 1), 0),
            "discount": spoilt(pc.divide(below(50), 100.0), 0.9),
        }
    )


def contract(files: str) -> dict:
    """ODCS has no metric for a range, so that is a query."""
    columns: dict[str, list] = {}
    whole = []
    for name, rule in RULES.items():
        check = {"id": name, "name": name, "description": name, "type": "library", "mustBe": 0}
        match rule["rule"]:
            case "not_null":
                check["metric"] = "nullValues"
            case "unique":
                check["metric"] = "duplicateValues"
            case "accepted_values":
                check |= {"metric": "invalidValues", "arguments": {"validValues": rule["values"]}}
            case "range":
                query = "SELECT count(*) FROM orders WHERE {column} < {min} OR {column} > {max}".format(**rule)
                check |= {"type": "sql", "query": query}
            case "row_count":
                del check["mustBe"]
                check |= {"metric": "rowCount", "mustBeGreaterOrEqualTo": rule["min"]}
        (columns.setdefault(rule["column"], []) if "column" in rule else whole).append(check)
    properties = [
        {"name": name, "logicalType": LOGICAL_TYPES.get(name, "string"), "quality": checks}
        # Or datacontract-cli reads it in 32 bits, which the keys of a large table outgrow.
        | ({"physicalType": "bigint"} if name == "id" else {})
        for name, checks in columns.items()
    ]
    return {
        "apiVersion": "v3.1.0",
        "kind": "DataContract",
        "id": "orders",
        "version": "1.0.0",
        "status": "active",
        "servers": [{"server": "files", "type": "local", "format": "parquet", "path": files}],
        "schema": [{"name": "orders", "properties": properties, "quality": whole}],
    }


def data_files(project: Path) -> str:
    return f"{project}/orders/data/*.parquet"


def make(project: Path, rows: int, key_step: int) -> None:
    governance = project / "governance/lake/shop"
    governance.mkdir(parents=True)
    uri = f"sqlite:///{project}/catalog.db"
    catalog = SqlCatalog("default", uri=uri)
    catalog.create_namespace("shop")
    table = catalog.create_table("shop.orders", batch(0, 1, 1).schema, location=f"file://{project}/orders")
    for first in range(0, rows, ROWS_A_FILE):
        table.append(batch(first, min(ROWS_A_FILE, rows - first), key_step))
    rules = [{"name": name, **rule} for name, rule in RULES.items()]
    (governance / "orders.yaml").write_text(json.dumps({"version": 1, "quality": rules}))
    (project / "contract.yaml").write_text(json.dumps(contract(data_files(project))))
    source = {"kind": "iceberg", "properties": {"type": "sql", "uri": uri}}
    (project / "cadastre.yaml").write_text(json.dumps({"version": 1, "sources": {"lake": source}}))
