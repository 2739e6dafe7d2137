"""Freshness as a team would test it with PyIceberg. Usage: peer_freshness.py PROJECT

It does less than Cadastre: it reads only each namespace's promise and no table's file, seeks no cause, and stores
nothing.
"""

import json
import re
import sys
import time
from pathlib import Path

from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.table.snapshots import Operation, ancestors_of


def main() -> None:
    project = Path(sys.argv[1])
    catalog = SqlCatalog("default", uri=f"sqlite:///{project}/catalog.db")
    states = {}
    for namespace in catalog.list_namespaces():
        defaults = project.joinpath("governance/lake", *namespace, "_defaults.yaml").read_text()
        earliest = time.time() - int(re.search(r"freshness: (\d+)d", defaults)[1]) * 86_400
        for name in catalog.list_tables(namespace):
            table = catalog.load_table(name)
            history = ancestors_of(table.current_snapshot(), table.metadata)
            change = next(each for each in history if each.summary.operation != Operation.REPLACE)
            states["lake:" + ".".join(name)] = "kept" if change.timestamp_ms / 1000 >= earliest else "broken"
    json.dump({"states": states}, sys.stdout)


if __name__ == "__main__":
    main()
