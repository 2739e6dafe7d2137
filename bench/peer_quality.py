"""The ten rules of orders.py as one DuckDB query. Usage: peer_quality.py FILES"""

import json
import sys

import duckdb

QUERY = """
SELECT count(*) - count(id) AS id_present,
       count(*) - count(customer_id) AS customer_present,
       count(*) - count(email) AS email_present,
       count(id) - count(DISTINCT id) AS id_unique,
       count(*) FILTER (status NOT IN ('new', 'paid', 'shipped', 'returned')) AS status_known,
       count(*) FILTER (currency NOT IN ('EUR', 'USD', 'GBP')) AS currency_known,
       count(*) FILTER (amount NOT BETWEEN 0 AND 1000) AS amount_in_range,
       count(*) FILTER (quantity NOT BETWEEN 1 AND 20) AS quantity_in_range,
       count(*) FILTER (discount NOT BETWEEN 0 AND 0.5) AS discount_in_range,
       count(*) AS has_rows
FROM read_parquet(?)
"""


def main() -> None:
    result = duckdb.execute(QUERY, sys.argv[1:])
    json.dump(dict(zip((column[0] for column in result.description), result.fetchone())), sys.stdout)


if __name__ == "__main__":
    main()
