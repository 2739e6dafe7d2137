"""A contract's checks by datacontract-cli, as its `test` command runs them. Usage: peer_datacontract.py CONTRACT"""

import json
import sys

from datacontract.data_contract import DataContract


def figure(found: dict) -> int:
    # It counts the values that are repeated, and the others count the rows that repeat one.
    return found.get("failed_rows", 0) - found["value"] if found["metric"] == "duplicate_count" else found["value"]


def main() -> None:
    checks = DataContract(data_contract_file=sys.argv[1]).test().model_dump()["checks"]
    json.dump({check["qualityId"]: figure(check["diagnostics"]) for check in checks if check["qualityId"]}, sys.stdout)


if __name__ == "__main__":
    main()
