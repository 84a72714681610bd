"""Each way to get YooLoo gives a site on which a match can be played, outside the checkout."""

import re
import sys
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.hosting.player import Player, finish, sit_down
from tests.hosting.programs import find, run
from tests.hosting.sites import site_in
from yooloo_site import environment

pytestmark = pytest.mark.installs


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """Of an environment that has none of the tests' packages."""
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def pip(scripts, *arguments, **options):
    run(scripts / "pip", *arguments, "--quiet", **options)


def play_a_match(site):
    try:
        site.wait_until_ready()
        with (
            closing(Player(site.url)) as ann,
            closing(Player(site.url)) as ben,
            closing(Player(site.url)) as cy,
        ):
            sit_down(ann.sign_up("Ann"), ben, cy)[0].listen()
            ben.lock()
            ann.hears_that_done_are(1)
            finish(ann, ben, cy)
            stylesheet, *_ = re.findall(r"/static/[^\"]+\.css", ann.http.get("/").text)
            assert ann.http.get(stylesheet).headers["Content-Encoding"] in ("br", "gzip")
            in_german = ben.http.get("/rules/", headers={"Accept-Language": "de"})
            assert '<html lang="de"' in in_german.text
    finally:
        site.stop()


def serve_installed(scripts, home):
    home.mkdir()
    # With no data folder named, it belongs in the user's home and never in site-packages.
    unset = dict.fromkeys(["YOOLOO_DATA_DIR", "XDG_DATA_HOME", "PYTHONPATH"], "")
    site = site_in(home, program=[scripts / "yooloo"], from_scratch=True, HOME=str(home), **unset)
    del site.environment["DJANGO_SETTINGS_MODULE"]
    play_a_match(site.launch())
    assert site.log.read_text() == ""
    assert list(home.rglob("yooloo.sqlite3"))
    assert site.run("--version").stdout.strip() == environment.version()
    pip(scripts, "uninstall", "--yes", "yooloo")


def test_a_fresh_clone_needs_only_python(clone, tmp_path):
    site = site_in(tmp_path, from_scratch=True, YOOLOO_DATA_DIR="")
    play_a_match(site.launch([sys.executable, clone / "bin/serve"]))
    assert (clone / ".data/yooloo.sqlite3").exists()


def test_the_wheel_holds_every_file_and_serves(clone, scripts, tmp_path):
    pip(scripts, "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
    [wheel] = tmp_path.glob("*.whl")
    with ZipFile(wheel) as archive:
        packed = {name.replace("yooloo_site/templates", "templates") for name in archive.namelist()}
    for folder in ("accounts", "games", "templates", "yooloo_site"):
        files = [path for path in (clone / folder).rglob("*") if path.is_file()]
        assert {path.relative_to(clone).as_posix() for path in files} <= packed
    pip(scripts, "install", wheel)
    serve_installed(scripts, tmp_path / "home")


def test_pip_installs_the_checkout(clone, scripts, tmp_path):
    pip(scripts, "install", ".", cwd=clone)
    serve_installed(scripts, tmp_path / "home")


def test_pip_installs_a_git_url(clone, scripts, tmp_path):
    git = [find("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in ("init", "add .", "commit --no-gpg-sign --message Everything"):
        run(*git, *command.split(), cwd=clone)
    pip(scripts, "install", f"git+{clone.as_uri()}")
    serve_installed(scripts, tmp_path / "home")
