"""A queryset that is compiled once gives what it would have given each time."""

import pytest
from django.forms.models import model_to_dict

from games.models import Hand, Seat
from tests.table import UP
from yooloo_site.prepared import prepared


def seats(*match_ids):
    found = Seat.objects.filter(match__pk__in=match_ids, missed__lt=5)
    return found.select_related("user", "match").order_by("pk")


def test_instances_and_their_relations_are_those_of_the_queryset(
    new_table, django_assert_num_queries
):
    def whole(seat):
        user = seat.user and model_to_dict(seat.user, exclude=["groups", "user_permissions"])
        return model_to_dict(seat), model_to_dict(seat.match), user

    one, other, quickly = new_table(bots=1).match.pk, new_table().match.pk, prepared(seats)
    for match_ids, count in (([one], 4), ([other], 3), ([one, other], 7), ([0], 0)):
        with django_assert_num_queries(1):
            found = [whole(seat) for seat in quickly(*match_ids)]
        assert (len(found), found) == (count, [whole(seat) for seat in seats(*match_ids)])


def test_values_are_converted(table):
    Hand.objects.update(draft=UP)
    drafts = prepared(lambda code: Hand.objects.filter(seat__match__code=code).values_list("draft"))
    assert drafts(table.code) == [(UP,)] * 3
    assert drafts("' OR ''='") == []


@pytest.mark.django_db
def test_an_empty_list_finds_nothing():
    assert prepared(seats)() == []
