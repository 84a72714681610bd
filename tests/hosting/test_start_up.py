"""`yooloo serve` starts, or says in one line why not and what to do."""

import socket
import subprocess
import tomllib

import pytest
from django.core.management import get_commands

from tests.hosting.programs import find, free_port
from tests.hosting.sites import SERVE, refusal, succeeds
from tests.server import ROOT
from yooloo_site import cli

pytestmark = pytest.mark.servers


def complaint(done):
    assert done.stdout == ""
    return refusal(done)


def test_a_wrong_setting_is_one_line(new_site):
    assert complaint(new_site(YOOLOO_SIGN_UP="shut").run(*SERVE)) == (
        "YOOLOO_SIGN_UP is 'shut'. Set it to on or off."
    )


def test_a_data_folder_that_cannot_be_written_is_named(new_site, tmp_path):
    (tmp_path / "file").touch()
    line = complaint(new_site(YOOLOO_DATA_DIR=str(tmp_path / "file/data")).run(*SERVE))
    assert f"The data folder {tmp_path}/file/data cannot be written" in line
    assert "Set YOOLOO_DATA_DIR" in line


@pytest.mark.parametrize(
    ("name", "url", "cause"),
    [
        ("DATABASE_URL", "postgres://me:s3cret@127.0.0.1:{port}/yooloo", "Connection refused"),
        ("DATABASE_URL", "sqlite:///{folder}/missing/site.sqlite3", "cannot write in"),
        ("REDIS_URL", "redis://:s3cret@127.0.0.1:{port}", "Redis cannot be reached"),
    ],
)
def test_a_store_out_of_reach_is_named_without_its_password(
    new_site, tmp_path, name, url, cause, call
):
    site = new_site(**{name: url.format(port=free_port(), folder=tmp_path)})
    line = complaint(call(site, *SERVE))
    assert cause in line
    assert f"correct {name}" in line
    assert "s3cret" not in line


def test_a_damaged_database_is_one_line(new_site, tmp_path):
    (damaged := tmp_path / "site.sqlite3").write_text("This is no database. " * 100)
    site = new_site(DATABASE_URL=f"sqlite:///{damaged}")
    assert "The database cannot be used (file is not a database)" in complaint(site.run(*SERVE))


def on_a_small_disk(site, disk, mishap):
    """The database moves to a disk that only this site's commands see, and the mishap follows."""
    own_mounts = [find("unshare"), "--map-root-user", "--mount"]
    if subprocess.run([*own_mounts, "true"], capture_output=True).returncode:
        pytest.skip("This system lets no process have mounts of its own.")
    script = f"""set -e
        mount -t tmpfs -o size=4m tmpfs {disk}
        cp yooloo.sqlite3* {disk}
        (cd {disk} && {mishap}) 2>/dev/null || true
        exec "$@"
    """
    site.program = (*own_mounts, "sh", "-c", script, "sh", *site.program)
    site.environment["DATABASE_URL"] = f"sqlite:///{disk}/yooloo.sqlite3"
    return site


@pytest.mark.parametrize("command", ["serve --port 0", "backup site.zip", "clearsessions"])
def test_a_full_disk_is_one_line_from_our_commands_and_from_djangos(new_site, tmp_path, command):
    site = on_a_small_disk(new_site(), tmp_path, "rm -f *-shm && cat /dev/zero > ballast")
    done = site.run(*command.split())
    [line] = done.stderr.splitlines()
    assert (done.returncode, "The disk is full" in line) == (1, True)


def test_a_read_only_disk_is_one_line_from_djangos_commands_too(new_site, tmp_path):
    site = on_a_small_disk(new_site(), tmp_path, f"mount -o remount,bind,ro {tmp_path}")
    [line] = site.run("clearsessions").stderr.splitlines()
    assert "The database is read-only" in line


def test_a_read_only_postgresql_with_nothing_to_migrate_is_not_called_ready(
    new_site, postgresql, migrated_postgresql, call
):
    site = new_site(DATABASE_URL=(url := migrated_postgresql()))
    succeeds(call(site, "migrate"))
    name = url.rpartition("/")[2]
    postgresql.ask(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    assert "The database is read-only" in complaint(call(site, *SERVE))


@pytest.mark.parametrize("asked", ["--version", "version", "serve --version"])
def test_the_version_is_ours_and_needs_no_site(new_site, tmp_path, asked):
    ours = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    site = new_site(tmp_path, YOOLOO_DATA_DIR=str(tmp_path / "data"))
    assert site.run(*asked.split()).stdout == f"{ours}\n"
    assert not (tmp_path / "data").exists()


def test_the_bare_command_lists_only_what_an_owner_needs(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["yooloo"])
    cli.main()
    listed = {line.split()[0] for line in capsys.readouterr().out.splitlines()}
    ours = {name for name, app in get_commands().items() if app.startswith("yooloo_site")}
    assert listed == ours - {"migrate"} | {"changepassword", "help"}


def test_runserver_is_daphnes_since_djangos_own_has_no_sockets():
    assert get_commands()["runserver"] == "daphne"


def test_a_taken_port_is_named(new_site, call):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        line = complaint(call(new_site(), "serve", "--port", port))
    assert f"Port {port} on 127.0.0.1 cannot be used" in line
    assert "choose another with --port" in line


def test_a_restart_keeps_the_match_and_the_static_files(new_site, new_player):
    site = new_site().start()
    host = new_player(site).host()
    manifest = site.folder / "static/staticfiles.json"
    collected = manifest.stat().st_mtime_ns
    site.kill()

    site.start()
    assert "Add bot" in host.sees()
    assert manifest.stat().st_mtime_ns == collected
    assert (site.folder / "secret_key").stat().st_mode & 0o077 == 0
    site.stop()
    assert (site.process.returncode, site.log.read_text()) == (0, "")
    assert not (site.folder / "yooloo.sqlite3-wal").exists()  # the database is one file again
