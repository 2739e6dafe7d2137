"""A PostgreSQL of the test's own on loopback, with fsync on, which a test may stop and start."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from ports import free_port


class Postgres:
    def __init__(self):
        self.programs = Path(os.environ["POSTGRES_BIN"])
        self.port = free_port()
        self._names = (f"store_{number}" for number in itertools.count())

    def __enter__(self):
        # Not under pytest's folder, which only its owner can enter.
        self.folder = Path(tempfile.mkdtemp(prefix="cadastre-postgres"))
        if os.getuid() == 0:
            shutil.chown(self.folder, "postgres")
        self._run("initdb", "--username", "cadastre", "--auth", "trust", "--encoding", "UTF8", "--locale", "C")
        self.start()
        return self

    def __exit__(self, *failure):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=on"
        self._run("pg_ctl", "start", "--wait", "--timeout", "300", "--log", self.folder / "log", "--options", options)

    def stop(self, mode):
        self._run("pg_ctl", "stop", "--wait", "--timeout", "300", "--mode", mode)

    def new_database(self, **defaults):
        name = next(self._names)
        self.query(f"create database {name}")
        for setting, value in defaults.items():
            self.query(f"alter database {name} set {setting} = '{value}'")
        return name

    def store(self, database):
        return {"url": f"jdbc:postgresql://127.0.0.1:{self.port}/{database}", "user": "cadastre"}

    def query(self, sql, database="postgres"):
        command = [*self._psql(database), "--command", sql]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    @contextmanager
    def holding(self, keys, database):
        """Holds an advisory lock, as another server would."""
        with subprocess.Popen(self._psql(database), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as client:
            print(f"select 'held' from pg_advisory_lock({keys});", file=client.stdin, flush=True)
            assert client.stdout.readline() == "held\n"
            yield

    def log(self):
        return (self.folder / "log").read_text()

    def _psql(self, database):
        address = f"postgresql://cadastre@127.0.0.1:{self.port}/{database}"
        return [self.programs / "psql", "--no-psqlrc", "--tuples-only", "--no-align", "--set=ON_ERROR_STOP=1", address]

    def _run(self, program, *arguments):
        # PostgreSQL refuses to run as root.
        user = "postgres" if os.getuid() == 0 else None
        command = [self.programs / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, check=True, user=user, cwd="/", stdout=subprocess.DEVNULL)
