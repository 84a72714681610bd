"""bin/serve and bin/test, in a checkout whose only dependency is a wheel that is made here."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.server import ROOT

# It stands in for pytest, and for the site that manage.py would start.
REPORT = "import os, sys; print(VERSION, os.getcwd(), *sys.argv[1:])"


class Checkout:
    def __init__(self, folder):
        self.folder, self.elsewhere = folder / "checkout", folder
        shutil.copytree(ROOT / "bin", self.folder / "bin")
        (self.folder / "requirements").mkdir()
        (self.folder / "requirements/dev.txt").write_text("")
        (self.folder / "manage.py").write_text("import pytest")
        self.pin(1)

    def pin(self, version):
        (self.folder / "requirements/site.txt").write_text(f"dummy=={version}")

    def publish(self, version):
        with ZipFile(self.elsewhere / f"dummy-{version}-py3-none-any.whl", "w") as wheel:
            wheel.writestr("pytest.py", REPORT.replace("VERSION", str(version)))
            about = f"dummy-{version}.dist-info"
            metadata = f"Metadata-Version: 2.1\nName: dummy\nVersion: {version}\n"
            wheel.writestr(f"{about}/METADATA", metadata)
            wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{about}/RECORD", "")

    def run(self, script, *arguments, pretend=""):
        program = (
            f"import runpy, sys; {pretend}; sys.path.insert(0, {str(self.folder / 'bin')!r}); "
            "runpy.run_path(sys.argv[1])"
        )
        interpreter = [sys.executable, "-c", program] if pretend else [sys.executable]
        offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(self.elsewhere), "PATH": ""}
        return subprocess.run(
            [*interpreter, self.folder / "bin" / script, *arguments],
            cwd=self.elsewhere,
            env=os.environ | offline,
            capture_output=True,
            text=True,
            timeout=300,
        )


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


@pytest.mark.installs
def test_the_environment_is_built_once_and_again_after_a_failure_or_a_new_pin(checkout):
    failed = checkout.run("serve")
    assert failed.returncode == 1
    assert "Check the network, then run this again" in failed.stderr

    checkout.publish(1)
    (debris := checkout.folder / ".venv/debris").touch()
    assert checkout.run("serve", "--port", "9").stdout == f"1 {checkout.elsewhere} serve --port 9\n"
    assert not debris.exists()
    assert checkout.run("serve").stderr == ""

    checkout.publish(2)
    checkout.pin(2)
    some = checkout.run("test", "tests/rules", "-x")
    assert some.stdout == f"2 {checkout.folder} tests/rules -x\n"
    assert "Chromium" not in some.stderr

    # This environment has no Playwright, so no browser can be installed.
    everything = checkout.run("test")
    assert everything.stdout.endswith("--dist loadfile\n")
    assert "The browser tests will be skipped" in everything.stderr


@pytest.mark.parametrize(
    ("pretend", "advice"),
    [
        ("sys.version_info = (3, 10, 13)", "needs Python 3.11 or later"),
        ("sys.modules['ensurepip'] = None", "apt install python3-venv"),
    ],
)
def test_a_python_that_will_not_do_is_told_what_it_lacks(checkout, pretend, advice):
    [line] = checkout.run("serve", pretend=pretend).stderr.splitlines()
    assert advice in line


def test_every_dependency_is_pinned_within_its_range_and_no_registry_is_named():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = {
        "site": project["project"]["dependencies"],
        "dev": project["dependency-groups"]["dev"],
    }
    for group, dependencies in wanted.items():
        text = (ROOT / f"requirements/{group}.txt").read_text()
        assert "://" not in text
        pins = dict(re.findall(r"^([\w-]+)==(\S+)", text, re.MULTILINE))
        for dependency in map(Requirement, dependencies):
            assert pins[canonicalize_name(dependency.name)] in dependency.specifier
