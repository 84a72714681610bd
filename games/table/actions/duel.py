"""Two who do not wait for a third.

A lobby is never a duel: it becomes one as it starts. So a friend who comes in time just sits down.
"""

from django.utils.translation import gettext as _

from accounts.models import User
from games.rules.duel import DUEL
from games.rules.house_rules import switched
from games.table.actions import rounds, seating
from games.table.actions.change import changes_table
from games.table.actions.refusals import Refused, host_seat, require_forming
from games.table.events import Events, SeatsChanged, SettingsChanged
from games.table.records import Table


@changes_table
def play_duel(table: Table, user: User) -> Events:
    """Like any change of the line-up, it leaves locked hands locked."""
    host = host_seat(table, user)
    if table.is_duel:
        return []  # a second tap is no error
    require_forming(table)
    if not table.could_duel:
        raise Refused(_("A duel needs exactly two at the table."))
    events = switch(table, on=True) + seating.note_move(table, host)
    return events + (rounds.begin(table) if table.match.in_lobby else [])


@changes_table
def make_room(table: Table, user: User) -> Events:
    """Back to three to six seats."""
    host = host_seat(table, user)
    if not table.is_duel:
        return []
    require_forming(table)
    if table.has_locked_besides(host):  # or they would be rated for a match that was not to be
        raise Refused(_("Your rival has already locked, so this stays a duel."))
    return switch(table, on=False) + seating.note_move(table, host)


def switch(table: Table, *, on: bool) -> Events:
    """For use under the match's lock."""
    table.match.house_rules = switched(table.match.ruleset, DUEL, on=on).name
    table.match.save(update_fields=["house_rules"])
    return [SettingsChanged(), SeatsChanged()]
