import os
import signal
import stat
import subprocess
import sys
import zipfile
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import psycopg
import pytest

from mhmonitor.running.database import EmbeddedDatabase
from tests.installation import ROOT, command, running


def fetch(address):
    try:
        return urlopen(address)
    except HTTPError as refusal:
        return refusal


def test_serve_starts_everything_privately_and_stops_everything(tmp_path):
    data = tmp_path / "data"
    tmp_path.chmod(0o700)
    with running("serve", data) as server:
        assert fetch(f"{server.address}/healthz").status == 200
        assert "/accounts/login/" in fetch(server.address).url
        assert fetch(f"{server.address}/api/v1/clients/").status == 403
        assert "Traceback" not in fetch(f"{server.address}/nowhere").read().decode()

        second = command("serve", "--port", "0", MHMONITOR_DATA_DIR=str(data))
        assert (second.returncode, "already running" in second.stderr) == (1, True)

        database = psutil.Process(
            int((data / "postgres/cluster/postmaster.pid").read_text().split()[0])
        )
        assert database.net_connections("inet") == []
        family = [database, *psutil.Process(server.process.pid).children(recursive=True)]
        assert server.stop(signal.SIGINT) == 0

    _, alive = psutil.wait_procs(family, timeout=10)
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []
    for path in (tmp_path, data, data / "postgres", data / "secret-key"):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_the_database_keeps_its_data_in_a_long_and_awkward_folder(tmp_path):
    database = EmbeddedDatabase(tmp_path / ("Dr O'Neil, practice " * 6) / "postgres")
    with database.running(), psycopg.connect(database.conninfo) as connection:
        connection.execute("CREATE TABLE kept AS SELECT 7 AS number")
    with database.running(), psycopg.connect(database.conninfo) as connection:
        assert connection.execute("SELECT number FROM kept").fetchone() == (7,)
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(database.conninfo, password="a guess")
    database.socket_folder.rmdir()


def test_a_page_renders_from_the_built_wheel(tmp_path):
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target=wheel",
        f"--directory={tmp_path}",
    ]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    assert "mhmonitor = mhmonitor.cli:main" in next(site.glob("*/entry_points.txt")).read_text()
    (site / "mhmonitor/static/from-the-wheel.txt").write_text("Proves which copy is serving.")

    program = [sys.executable, "-m", "mhmonitor"]
    with running("serve", tmp_path / "data", program, PYTHONPATH=str(site)) as server:
        assert "<h1>Sign in</h1>" in fetch(server.address).read().decode()
        for file in ("from-the-wheel.txt", "css/base.css", "plotly/plotly.min.js"):
            assert fetch(f"{server.address}/static/{file}").status == 200, file


def test_the_web_process_imports_no_heavy_model_library():
    script = (
        "import sys, mhmonitor.wsgi, mhmonitor.urls, summaries.tasks, timelines.tasks;"
        "print({'torch', 'llama_cpp', 'transformers', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT) == b"set()\n"


@pytest.mark.parametrize(
    ("name", "value"),
    [("DATABASE_URL", "mysql:hunter2"), ("MHMONITOR_PUBLIC_URL", "http://clinic.example")],
)
def test_a_bad_setting_stops_the_program_with_its_name(name, value):
    done = command("serve", **{name: value})
    assert done.returncode == 1
    assert name in done.stderr
    assert not any(noise in done.stderr for noise in ("Traceback", "hunter2"))


def test_the_demo_never_uses_a_real_database():
    script = "from mhmonitor import settings; print(settings.DATABASES['default']['HOST'])"
    environment = os.environ | {"MHMONITOR_DEMO": "true", "DATABASE_URL": "postgresql:///real"}
    host = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)
    assert host.strip().endswith(b"/demo/postgres") or host.startswith(b"/tmp/mhmonitor-")
