"""Spark in local mode on loopback, with one Iceberg catalog named ice."""

import os
import subprocess

from pyspark.sql import SparkSession

os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"


class SparkEngine:
    def __init__(self, folder, lake):
        self.folder = folder
        self.settings = {
            "spark.master": "local[1]",
            "spark.ui.enabled": "false",
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.driver.extraClassPath": f"{os.environ['ICEBERG_SPARK_JAR']}:{os.environ['SQLITE_JAR']}",
            "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m",
            "spark.sql.warehouse.dir": str(folder / "unused"),
            "spark.sql.extensions": "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
            "spark.sql.catalog.ice": "org.apache.iceberg.spark.SparkCatalog",
            "spark.sql.catalog.ice.type": "jdbc",
            "spark.sql.catalog.ice.uri": f"jdbc:sqlite:{lake.database}",
            "spark.sql.catalog.ice.warehouse": lake.warehouse,
            "spark.sql.catalog.ice.jdbc.schema-version": "V1",
            "spark.sql.catalog.ice.cache-enabled": "false",
        }

    def reporting_to(self, url):
        """Adds OpenLineage's listener, which is told nothing but where the server is.

        It names no table of a JDBC catalog, which it takes for Hive's, so the catalog becomes a Hadoop one.
        """
        self.settings["spark.sql.catalog.ice.type"] = "hadoop"
        del self.settings["spark.sql.catalog.ice.uri"]
        self.settings["spark.driver.extraClassPath"] += f":{os.environ['OPENLINEAGE_SPARK_JAR']}"
        self.settings["spark.extraListeners"] = "io.openlineage.spark.agent.OpenLineageSparkListener"
        self.settings["spark.openlineage.transport.type"] = "http"
        self.settings["spark.openlineage.transport.url"] = url
        return self

    def __enter__(self):
        self.session = SparkSession.builder.config(map=self.settings).getOrCreate()
        return self

    def __exit__(self, *_):
        self.session.stop()

    def query(self, sql):
        return [list(row) for row in self.session.sql(sql).collect()]

    def run_script(self, script):
        """Runs a file through spark-sql, which splits it into statements by rules of its own."""
        file = self.folder / "script.sql"
        file.write_text(script, encoding="utf-8")
        options = [word for key, value in self.settings.items() for word in ("--conf", f"{key}={value}")]
        result = subprocess.run(
            ["spark-sql", *options, "-f", file],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stderr[-5000:]
