"""What the site holds about a player: they can download it, and deleting leaves none of it."""

import json

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session

from accounts.models import User
from games.clubs.actions import members
from games.models import Pace, Seat
from games.table.actions import bench, challenges, lobby, talk
from games.table.actions.refusals import Refused
from tests.accounts.post_office import subscriber
from tests.accounts.signing_in import PASSWORD, with_password
from tests.game import client_of, member, text_of


@pytest.fixture
def annabel(post, service, new_table):
    """She has used everything. One of her invitations has been mailed, and one has not yet."""
    annabel, ben = with_password(subscriber("annabel")), subscriber("ben")
    annabel.phone = service.subscribe(client_of(annabel), "herphone")
    annabel.phone.post("/accounts/recovery-code/", {"password": PASSWORD})
    game = new_table(users={"white": annabel, "red": ben}, bots=1, pace=Pace.ONE_DAY)
    talk.say(game.stored, annabel, "my own words", 0)
    talk.mute(game.stored, annabel, ben.pk, on=True)
    annabel.refuses.add(member("Pest"))
    bench.sit_down(new_table().code, annabel, is_next=False)
    members.join(members.create(annabel, "Cards"), ben)
    challenges.challenge(ben, [annabel])
    challenges.challenge(annabel, [ben])
    assert len(post.collect()) == 2
    challenges.challenge(annabel, [subscriber("cat")])
    return annabel


def test_the_download_holds_all_of_it_and_nothing_that_opens_the_account(annabel):
    text = text_of(annabel.phone.get("/accounts/data.json"))
    data = json.loads(text)
    assert [device["gets_pushes"] for device in data["devices"]] == [True]
    assert data["codes"] == [{"kind": "recovery", "expires_at": None}]
    assert (data["refuses"], data["mutes"]) == (["Pest"], ["ben"])
    assert [line["text"] for line in data["lines"]] == ["my own words"]
    counts = [len(data[kind]) for kind in ("invitations", "invitations_sent", "bench", "clubs")]
    assert counts == [1, 2, 1, 1]
    secrets = ["herphone", annabel.codes.get().digest, annabel.phone.session.session_key]
    assert [secret for secret in secrets if secret in text] == []


def test_deleting_leaves_no_trace_in_any_table_and_no_match_waiting(annabel):
    annabel.phone.post("/accounts/delete/", {"password": PASSWORD})
    stored = str([list(model._default_manager.values()) for model in apps.get_models()]).lower()
    assert [trace for trace in ("annabel", "herphone", "my own words") if trace in stored] == []
    relations = ["devices", "codes", "outgoing_messages", "refuses", "mutes", "bench_places"]
    assert [name for name in relations if getattr(annabel, name).exists()] == []
    assert not annabel.memberships.filter(status="in").exists()
    assert not Session.objects.exists()
    assert not annabel.seats.exclude(todo="").exists()


def test_a_request_that_was_overtaken_by_the_deletion_takes_no_seat(new_table):
    ann, game = member("Ann"), new_table(people=2, start=False)
    User.objects.get(pk=ann.pk).anonymise()
    for attempt in (
        lambda: lobby.create(ann),
        lambda: lobby.play_against_bots(ann, "normal"),
        lambda: lobby.join(game.code, ann),
        lambda: game.do(lobby.invite, "white", ann),
        lambda: challenges.challenge(game.users["white"], [ann]),
    ):
        with pytest.raises(Refused):
            attempt()
    assert not Seat.objects.filter(user=ann).exists()
