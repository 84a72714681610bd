"""What can be checked of the files that the tests cannot run."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.hosting.programs import find, run, with_our_limits
from tests.server import ROOT
from yooloo_site.hosting.management.commands import serve
from yooloo_site.hosting.patches.daphne_server import LONGEST_HANDSHAKE

pytestmark = pytest.mark.servers

UNIT = (ROOT / "deploy/yooloo.service").read_text()


def test_systemd_has_no_complaint_about_the_unit(tmp_path):
    unit = tmp_path / "yooloo.service"
    unit.write_text(UNIT.replace("/opt/yooloo/bin/yooloo", sys.executable))
    verify = [find("systemd-analyze"), "verify", "--man=no", "--recursive-errors=no", unit]
    run(*verify)


def test_the_units_command_serves_the_site_where_nginx_looks_for_it():
    program, name, *arguments = shlex.split(re.search("^ExecStart=(.*)", UNIT, re.MULTILINE)[1])
    asked = serve.Command().create_parser(program, name).parse_args(arguments)
    assert name == "serve"
    assert f"server {asked.host}:{asked.port};" in (ROOT / "deploy/nginx.conf").read_text()


def test_compose_passes_on_every_setting_that_is_not_the_containers_own():
    documented = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/hosting.md").read_text(), re.M)
    compose = (ROOT / "deploy/compose.yaml").read_text()
    passed_on = re.findall(r"^ +(\w+): \$\{\1\b", compose, re.M)
    kept_back = {"YOOLOO_DATA_DIR", "YOOLOO_DEBUG", "DATABASE_URL", "REDIS_URL"}
    assert set(documented) - set(passed_on) == kept_back


def test_nginx_waits_for_a_socket_as_long_as_the_site_may_take():
    timeout = re.search(r"proxy_read_timeout (\d+)s;", (ROOT / "deploy/nginx.conf").read_text())
    assert int(timeout[1]) > LONGEST_HANDSHAKE


@pytest.mark.parametrize(
    ("found", "files", "connections"),
    [
        ("events { worker_connections 768; }", 16384, 8192),
        ("worker_rlimit_nofile 1024; events { worker_connections 1024; }", 16384, 8192),
        ("worker_rlimit_nofile 90000; events { worker_connections 40000; }", 90000, 40000),
    ],
)
def test_nginxs_limits_are_raised_once_and_never_lowered(found, files, connections):
    expected = f"worker_rlimit_nofile {files}; events {{ worker_connections {connections}; }}"
    assert with_our_limits(with_our_limits(found)).split() == expected.split()


@pytest.mark.parametrize("name", ["", "cards.example.org/path", "a b", "--help"])
def test_the_install_scripts_take_nothing_but_a_host_name(name):
    check = ["sh", "-c", f". {ROOT}/deploy/name.sh", "install", name]
    done = subprocess.run(check, capture_output=True, text=True)
    assert (done.returncode, "Give the host name" in done.stderr) == (2, True)
