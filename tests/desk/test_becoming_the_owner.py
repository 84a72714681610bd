import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from tests.accounts.signing_in import PASSWORD
from tests.game import member
from tests.hosting.player import Player
from tests.server import Server
from yooloo_site import environment
from yooloo_site.hosting import invocation


def makeowner(*words):
    return call_command("makeowner", *words, stdout=StringIO())


@pytest.fixture
def types(monkeypatch):
    """Someone at a terminal, who gives these answers."""

    def answer(*lines):
        keyboard = StringIO("".join(f"{line}\n" for line in lines))
        keyboard.isatty = lambda: True
        monkeypatch.setattr("sys.stdin", keyboard)
        monkeypatch.setattr("getpass.getpass", lambda *prompt: keyboard.readline().strip())

    return answer


def test_a_member_becomes_the_owner_with_no_second_account_and_can_step_down(db):
    ann = member("Ann Lee")
    makeowner("ann", "LEE")
    assert list(User.objects.owners()) == list(User.objects.all()) == [ann]
    makeowner("Ann Lee", "--remove")
    assert not User.objects.owners()


def test_a_stranger_who_took_the_name_first_does_not_get_the_site(db, types):
    member("Olga")
    types("Olga", "n")
    with pytest.raises(CommandError, match="Nothing was changed"):
        makeowner()
    assert not User.objects.owners()


def test_a_new_name_gets_an_account_at_a_terminal(db, types):
    with pytest.raises(CommandError, match="Sign up on the site first"):
        makeowner("Olga")
    types("Olga", PASSWORD, PASSWORD)
    makeowner()
    assert User.objects.owners().get(username="Olga").check_password(PASSWORD)


def test_a_weak_or_mistyped_password_is_asked_for_again_and_cannot_be_insisted_on(db, types):
    types("1234", "1234", "y")
    with pytest.raises(CommandError, match="Nothing was changed"):
        makeowner("Olga")
    types("1234", PASSWORD, "mistyped", PASSWORD, PASSWORD)
    makeowner("Olga")
    assert User.objects.owners().get().check_password(PASSWORD)


@pytest.mark.parametrize(
    ("name", "cause"), [("", "Name the owner"), ("a/b", "cannot hold"), ("Аnn", "looks just like")]
)
def test_a_name_that_will_not_do_is_refused_with_its_cause(db, name, cause):
    member("Ann")
    with pytest.raises(CommandError, match=cause):
        makeowner(name)


def test_the_command_suits_how_the_site_was_installed(settings, monkeypatch, tmp_path):
    monkeypatch.setattr(environment, "IS_CHECKOUT", False)
    monkeypatch.setattr("sys.argv", ["/my venv/bin/yooloo", "serve"])
    monkeypatch.delenv("YOOLOO_DATA_DIR", raising=False)
    monkeypatch.setenv("DATABASE_URL", "postgres://me:s3cret@localhost/cards")
    assert invocation.of("x") == "'/my venv/bin/yooloo' x  # with the same DATABASE_URL"
    for name in ("WRAPPER", "IN_DOCKER"):
        monkeypatch.setattr(invocation, name, tmp_path)
    settings.DATA_DIR = invocation.SERVICE_DATA.resolve()
    assert invocation.of("x") == f"sudo {tmp_path} x"
    settings.DATA_DIR = invocation.IMAGE_DATA
    assert invocation.of("x").startswith("docker exec -it ")


@pytest.mark.servers
def test_the_command_that_serve_prints_works_in_another_terminal(tmp_path):
    site = Server(tmp_path, DATABASE_URL="").start()
    try:
        lines = []
        while not (line := site.process.stdout.readline()).startswith("Data is kept"):
            lines.append(line.strip())
        olga = Player(site.url)
        olga.sign_up("Olga")
        assert "no owner yet" in lines[-2]
        subprocess.run(
            ["/bin/sh", "-c", f"{lines[-1]} Olga"],
            env={"PYTHONDONTWRITEBYTECODE": "1"},
            cwd="/",
            check=True,
        )
        assert "Open the desk" in olga.sees("/accounts/")
        olga.close()
    finally:
        site.stop()
