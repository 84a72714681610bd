"""What can be checked of the files that the tests cannot run."""

import re
import shlex
import sys

import pytest

from tests.hosting.programs import find, run
from tests.server import ROOT

pytestmark = pytest.mark.servers

UNIT = (ROOT / "deploy/yooloo.service").read_text()


def test_systemd_has_no_complaint_about_the_unit(tmp_path):
    unit = tmp_path / "yooloo.service"
    unit.write_text(UNIT.replace("/opt/yooloo/bin/yooloo", sys.executable))
    verify = [find("systemd-analyze"), "verify", "--man=no", "--recursive-errors=no", unit]
    run(*verify)


def test_the_units_command_starts_the_site_where_nginx_looks_for_it(new_site):
    _program, *arguments = shlex.split(re.search("^ExecStart=(.*)", UNIT, re.MULTILINE)[1])
    site = new_site()
    site.launch([*site.program, *arguments]).wait_until_ready()  # a later --port wins
    address = site.url.removeprefix("http://").replace(str(site.port), arguments[-1])
    assert f"server {address};" in (ROOT / "deploy/nginx.conf").read_text()
