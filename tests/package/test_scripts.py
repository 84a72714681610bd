"""bin/serve and bin/test, in a checkout whose only dependency is a wheel that is made here."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.hosting.programs import find, run
from tests.server import ROOT

# It stands in for pytest, and for the site that manage.py would start.
REPORT = "import os, sys; print(VERSION, os.getcwd(), *sys.argv[1:])"
MACHINES = [
    {
        "sys_platform": system,
        "platform_machine": processor,
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    for system, processor in [
        ("darwin", "arm64"),
        ("darwin", "x86_64"),
        ("linux", "x86_64"),
        ("win32", "AMD64"),
    ]
    for python in ("3.11", "3.15")
]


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

    def publish_source(self, version):
        """Building it leaves a file behind, and fails."""
        source = self.elsewhere / "source"
        source.mkdir()
        backend = 'build-system = {requires = [], build-backend = "build", backend-path = ["."]}'
        (source / "pyproject.toml").write_text(backend)
        (source / "build.py").write_text(f"open({str(self.elsewhere / 'compiled')!r}, 'w'); 1 / 0")
        with tarfile.open(self.elsewhere / f"dummy-{version}.tar.gz", "w:gz") as archive:
            archive.add(source, f"dummy-{version}")

    def run(self, script, *arguments, pretend="", **environment):
        program = (
            f"import runpy, sys; {pretend}; sys.path.insert(0, {str(self.folder / 'bin')!r}); "
            "runpy.run_path(sys.argv[1])"
        )
        interpreter = [sys.executable, "-c", program] if pretend else [sys.executable]
        offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(self.elsewhere), "PATH": ""}
        return subprocess.run(
            [*interpreter, self.folder / "bin" / script, *arguments],
            cwd=self.elsewhere,
            env=os.environ | offline | environment,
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
    assert some.stdout.startswith(f"2 {checkout.folder} --numprocesses auto ")
    assert some.stdout.endswith(" tests/rules -x\n")
    assert "Chromium" not in some.stderr

    # This environment has no Playwright, so no browser can be installed.
    everything = checkout.run("test")
    assert everything.stdout == some.stdout.replace(" tests/rules -x", "")
    assert "The browser tests will be skipped" in everything.stderr


@pytest.mark.installs
def test_a_pin_without_a_wheel_is_named_and_compiled_only_when_asked(checkout):
    checkout.publish_source(1)
    refused = checkout.run("serve").stderr
    assert "dummy 1 has no ready-made wheel for Python 3." in refused
    assert "Install a 64-bit Python from 3.11 to 3.15" in refused
    assert "network" not in refused
    assert not (checkout.elsewhere / "compiled").exists()

    asked = checkout.run("serve", PIP_ONLY_BINARY=":none:")
    assert (checkout.elsewhere / "compiled").exists()
    assert "dummy-1.tar.gz" in asked.stdout
    assert "could not be compiled. Install a C compiler" in asked.stderr


@pytest.mark.installs
def test_a_wheel_for_another_machine_is_not_blamed_on_the_network(checkout):
    (checkout.elsewhere / "dummy-1-cp27-cp27m-win32.whl").touch()
    assert "dummy 1 has no ready-made wheel" in checkout.run("serve").stderr


def test_a_clone_that_converts_line_endings_has_every_file_as_it_is(clone, tmp_path):
    git = [find("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in ("init", "add .", "commit --no-gpg-sign --message Everything"):
        run(*git, *command.split(), cwd=clone)
    run(*git, "clone", "--config", "core.autocrlf=true", clone, converted := tmp_path / "converted")
    names = run(*git, "ls-files", "-z", cwd=clone).strip("\0").split("\0")
    changed = [n for n in names if (converted / n).read_bytes() != (clone / n).read_bytes()]
    assert changed == []
    assert {"bin/serve", "games/locale/de/LC_MESSAGES/django.mo"} <= set(names)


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
        pins = [Requirement(line) for line in re.findall(r"^\w.*", text, re.MULTILINE)]
        for machine in MACHINES:
            versions = {pin.name: str(pin.specifier).lstrip("=") for pin in on(machine, pins)}
            for dependency in on(machine, map(Requirement, dependencies)):
                assert versions[canonicalize_name(dependency.name)] in dependency.specifier


def on(machine, requirements):
    return [each for each in requirements if not each.marker or each.marker.evaluate(machine)]
