"""A real Trino over the demo's tables, with a real OPA that polls Cadastre as its access control."""

import json
import os
import re
import subprocess
import time
import urllib.request
from contextlib import ExitStack, contextmanager

import pytest

import test_trino_access as served
from guarded_demo import RELOAD_SECONDS, GuardedDemo
from ports import free_port
from project import write
from test_trino_access import AGENT, ANALYST, LEARNERS, column, denied


class DemoBehindOpa(GuardedDemo):
    @contextmanager
    def serving(self):
        address = f"127.0.0.1:{free_port()}"
        self.opa = f"http://{address}/v1/data"
        with ExitStack() as self.server:
            url = self.server.enter_context(super().serving())
            polling = {"min_delay_seconds": 1, "max_delay_seconds": 1}
            settings = {
                "services": {"cadastre": {"url": url, "credentials": {"bearer": {"token": self.reader_token}}}},
                "bundles": {"cadastre": {"service": "cadastre", "resource": "opa/bundle.tar.gz", "polling": polling}},
            }
            write(self.folder.parent / "opa.yaml", settings)
            flags = ["--skip-version-check", "--log-level", "error", "--addr", address, "--config-file", "opa.yaml"]
            with subprocess.Popen(
                [os.environ["CADASTRE_OPA"], "run", "--server", *flags], cwd=self.folder.parent
            ) as opa:
                try:
                    self.await_bundle()
                    yield url
                finally:
                    opa.kill()

    def change(self, file, text, valid=True):
        super().change(file, text, valid)
        self.await_bundle()

    def await_bundle(self):
        """Waits until OPA has what an export would give now."""
        wanted = self.json("export", "opa", "--output", self.folder.parent / "bundle.tar.gz")["revision"]
        deadline = time.monotonic() + RELOAD_SECONDS
        while self._revision() != wanted:
            assert time.monotonic() < deadline, self._revision()
            time.sleep(0.2)

    def _revision(self):
        try:
            with urllib.request.urlopen(f"{self.opa}/system/bundles/cadastre/manifest/revision") as answer:
                return json.load(answer).get("result")
        except OSError:
            return None

    def _files(self, batches):
        files = super()._files(batches)
        for key, address in files["access-control"].items():
            if route := re.search(r"/trino/([\w-]+)", address):
                files["access-control"][key] = f"{self.opa}/cadastre/trino/{route[1].replace('-', '_')}"
        return files


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return DemoBehindOpa(tmp_path_factory.mktemp("opa"))


@pytest.fixture(scope="module")
def trino(demo):
    with demo.with_trino() as server:
        yield server


def test_an_agent_sees_one_region_an_analyst_masks_and_a_stranger_nothing(trino):
    served.test_an_agent_sees_one_region_an_analyst_masks_and_a_stranger_nothing(trino)


def test_listings_show_what_is_granted(trino):
    served.test_listings_show_what_is_granted(trino)


def test_masks_run_and_metadata_tables_do_not_lead_around_them(trino):
    sql = f"SELECT email FROM {LEARNERS} WHERE email IS NOT NULL LIMIT 1"

    assert re.fullmatch("[0-9a-f]{64}", column(trino, sql, "hasher")[0])
    assert column(trino, sql, "glimpser")[0].startswith("****")
    assert denied(trino, 'SELECT * FROM ice.crm."learners$files"', ANALYST)
    assert column(trino, 'SELECT count(*) FROM ice.crm."learners$files"', "dbt")[0] > 0


def test_a_renamed_column_is_redacted_until_its_file_is_updated(trino, demo):
    served.test_a_renamed_column_is_redacted_until_its_file_is_updated(trino, demo)
    demo.await_bundle()


def test_queries_go_on_without_cadastre_and_a_new_name_is_sensitive(trino, demo):
    demo.server.close()
    served.test_an_agent_sees_one_region_an_analyst_masks_and_a_stranger_nothing(trino)

    trino.query(f"ALTER TABLE {LEARNERS} RENAME COLUMN email TO contact_email", "dbt")
    [[rows, emails]] = trino.query(f"SELECT count(*), count(contact_email) FROM {LEARNERS}", AGENT)
    assert rows > 0 and emails == 0
