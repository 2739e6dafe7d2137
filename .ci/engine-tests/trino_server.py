"""A Trino of one node on loopback, with one Iceberg catalog named ice."""

import os
import subprocess
import time
from pathlib import Path

import trino

from ports import free_port

START_SECONDS = 300


class TrinoServer:
    def __init__(self, folder, lake, plugins=(), files=None, environment=None, config=None):
        """Files are further properties files under etc/, by their names. Config adds to config.properties."""
        self.folder = folder
        self.environment = os.environ | (environment or {})
        self.java = Path(os.environ["TRINO_JAVA_HOME"], "bin/java")
        self.port = free_port()
        self._configure(lake, ["iceberg", *plugins], config or {})
        for name, properties in (files or {}).items():
            self._write(name, properties)

    def __enter__(self):
        log = self.folder / "server.log"
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [
                    self.java,
                    "-Xmx2g",
                    "-XX:TieredStopAtLevel=1",
                    "-XX:ReservedCodeCacheSize=256m",
                    "-Djdk.attach.allowAttachSelf=true",
                    "--add-modules=jdk.incubator.vector",
                    "--enable-native-access=ALL-UNNAMED",
                    "-Dconfig=etc/config.properties",
                    "-cp",
                    f"{os.environ['TRINO_HOME']}/lib/*",
                    "io.trino.server.TrinoServer",
                ],
                cwd=self.folder,
                env=self.environment,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            self._wait(log)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def query(self, sql, user="test", **settings):
        with trino.dbapi.connect(host="127.0.0.1", port=self.port, user=user, **settings) as connection:
            return connection.cursor().execute(sql).fetchall()

    def run_script(self, script):
        """Runs a file through Trino's own command line, which splits it into statements."""
        file = self.folder / "script.sql"
        file.write_text(script, encoding="utf-8")
        result = subprocess.run(
            [self.java, "-jar", os.environ["TRINO_CLI"], "--server", f"127.0.0.1:{self.port}", "--file", file],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stderr

    def _wait(self, log):
        deadline = time.monotonic() + START_SECONDS
        while True:
            assert self.process.poll() is None, f"Trino stopped:\n{log.read_text()[-5000:]}"
            assert time.monotonic() < deadline, f"Trino did not start:\n{log.read_text()[-5000:]}"
            try:
                if "SERVER STARTED" in log.read_text():
                    self.query("SHOW SCHEMAS FROM ice")
                    return
            except trino.exceptions.TrinoQueryError as error:
                starting = error.error_name in ("SERVER_STARTING_UP", "NO_NODES_AVAILABLE")
                # Trino's HTTP client can use its first connection pool before it has started it.
                if not starting and '"this.pool" is null' not in str(error.failure_info):
                    raise
            time.sleep(1)

    def _configure(self, lake, wanted, config):
        # Loading every plugin would take minutes.
        plugins = self.folder / "plugin"
        plugins.mkdir()
        for name in wanted:
            (plugins / name).symlink_to(Path(os.environ["TRINO_HOME"], "plugin", name))
        self._write(
            "config",
            {
                "node.environment": "test",
                "node.bind-ip": "127.0.0.1",
                "node.internal-address": "127.0.0.1",
                "http-server.http.port": self.port,
                "http-server.log.enabled": "false",
                "discovery.uri": f"http://127.0.0.1:{self.port}",
                "web-ui.enabled": "false",
                "plugin.dir": plugins,
                **config,
            },
        )
        self._write(
            "catalog/ice",
            {
                "connector.name": "iceberg",
                "iceberg.catalog.type": "jdbc",
                "iceberg.jdbc-catalog.catalog-name": lake.name,
                "iceberg.jdbc-catalog.driver-class": "org.sqlite.JDBC",
                "iceberg.jdbc-catalog.connection-url": f"jdbc:sqlite:{lake.database}",
                "iceberg.jdbc-catalog.default-warehouse-dir": lake.warehouse,
                "iceberg.allowed-extra-properties": "owner,domain",
                "fs.hadoop.enabled": "true",
            },
        )

    def _write(self, name, properties):
        file = self.folder / "etc" / f"{name}.properties"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(f"{key}={value}\n" for key, value in properties.items()))
