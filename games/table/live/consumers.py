"""Sockets. They carry news to a page, and its pings, drafts, cursor and reactions back.

A page that sends anything else is disconnected. Locks and fetches are ordinary htmx requests.
"""

from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import OperationalError
from django.http import QueryDict

from accounts import limits, sessions
from accounts.models import User
from games.models import Match
from games.table.actions import away, hints, play, reveal
from games.table.actions.refusals import NotAllowed, Refused
from games.table.live import broadcast, messages, presence, reactions
from games.table.live.messages import Cursor, Draft, Ping, Pong, React, Receipt
from games.table.live.room import Room
from games.table.lookup import find_table, is_shut_out
from games.table.venue import venues

SOCKETS_A_USER = 20
SOCKETS_AN_ADDRESS = 100  # for watchers who are not signed in
SIGNED_OUT = 4401
TURNED_AWAY = 4403
TRY_AGAIN = 4503


class NewsConsumer(AsyncWebsocketConsumer):
    caller = ""
    code = ""  # of the match whose room this is, if any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Here and not in `disconnect`, which a socket that fails never reaches.
            await self.release()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own dispatch visits a thread before each message, to tidy up database
        # connections. Passing on news uses none, and the visit would cost more than the work.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def websocket_connect(self, message: Any) -> None:
        if self.user and self.user.is_suspended:
            await self.close()
        else:
            await super().websocket_connect(message)

    @property
    def user(self) -> User | None:
        user: Any = self.scope["user"]
        return user if user.is_authenticated else None

    @property
    def query(self) -> QueryDict:
        return QueryDict(self.scope["query_string"])

    @property
    def language(self) -> str:
        language = self.query.get("language", "")
        return language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE

    @property
    def address(self) -> str:
        return limits.caller((self.scope.get("client") or [""])[0])

    async def admit(self, groups: list[str]) -> bool:
        caller = f"user {self.user.pk}" if self.user else self.address
        if presence.callers[caller] >= (SOCKETS_A_USER if self.user else SOCKETS_AN_ADDRESS):
            await self.close()
            return False
        self.caller, self.groups = caller, groups
        presence.callers[caller] += 1
        if self.user:
            key = self.scope["session"].session_key or ""
            sign_in = sessions.SignIn(key, self.user.pk, self.user.password)
            presence.sign_ins[self.channel_name] = sign_in
        for group in groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        return True

    async def release(self) -> None:
        if self.caller:
            presence.hang_up(self.caller, self.channel_name)
            for group in self.groups or []:
                await self.channel_layer.group_discard(group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        message = messages.read(text_data or "")
        if isinstance(message, Ping):
            await self.note_ping()
            await self.send(str(self.pong()))
        elif message:
            await self.act(message)
        else:
            await self.close(TURNED_AWAY)

    async def note_ping(self) -> None:
        pass

    def pong(self) -> Pong:
        return Pong(version=0, crowd=0)

    async def act(self, message: Draft | Cursor | React) -> None:
        await self.close(TURNED_AWAY)

    async def news(self, message: dict[str, str]) -> None:
        is_elsewhere = message["only_at"] and message["only_at"] != self.code
        is_known = message["unless_at"] and message["unless_at"] == self.code
        if not (is_elsewhere or is_known):
            await self.send(message["text"])

    async def turn_away(self, message: dict[str, str]) -> None:
        if message["code"] == self.code:
            await self.close(TURNED_AWAY)

    async def sign_out(self, message: dict[str, str]) -> None:
        await self.close(SIGNED_OUT)


class InboxConsumer(NewsConsumer):
    async def connect(self) -> None:
        if self.user:
            await self.admit([broadcast.inbox(self.user.pk)])
        else:
            await self.close()


class RoomConsumer(NewsConsumer):
    seat_id: int | None = None
    room: Room | None = None
    is_looking_on = False  # a person who has not sat down, and whose club counts them as here

    async def connect(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        if not await self.check_in(code):
            await self.close()
            return
        self.code, self.room = code, Room.enter(code)
        await self.room.until_listening()
        if not await self.admit([broadcast.inbox(self.user.pk)] if self.user else []):
            return
        self.room.pages[self.send] = self.language
        await self.note_ping()

    @database_sync_to_async
    def check_in(self, code: str) -> bool:
        try:
            table = find_table(code, self.user, self.address)
        except (Match.DoesNotExist, limits.LimitReached):
            return False
        row, is_tv = table.row_of(self.user), "watch" in self.query
        # A television may be signed in as a player, but it does not show that they are there.
        if row and row.is_held and not is_tv:
            self.seat_id = row.pk
            if row.is_away:
                away.mark_present([row.pk])
        elif "play" in self.query:
            return False  # their session has ended, which the page's next fetch deals with
        self.is_looking_on = not is_tv and not (row and row.is_held and not row.is_invited)
        return not is_shut_out(table, self.user)

    async def release(self) -> None:
        if self.room:
            self.room.leave(self.send)
        await super().release()

    def pong(self) -> Pong:
        assert self.room
        return Pong(self.room.version, len(self.room.pages))

    async def note_ping(self) -> None:
        if self.seat_id:
            presence.heard.add(self.seat_id)
        if self.user and self.is_looking_on:
            with suppress(OperationalError):
                note = database_sync_to_async(venues().note_watcher)
                self.is_looking_on = await note(self.code, self.user)

    async def act(self, message: Draft | Cursor | React) -> None:
        try:
            closing_code, receipt = await self.carry_out(message)
        except OperationalError:
            closing_code, receipt = TRY_AGAIN, None
        if closing_code:
            await self.close(closing_code)
        elif receipt:
            await self.send(str(receipt))

    @database_sync_to_async
    def carry_out(self, message: Draft | Cursor | React) -> tuple[int | None, Receipt | None]:
        """Through the same actions as the forms, which decide what is allowed."""
        user, session = self.user, self.scope["session"]
        # Signing out counts at once. For the rarer ends of a session, the socket is closed soon.
        if user and not session.exists(session.session_key or ""):
            return SIGNED_OUT, None
        if user and isinstance(message, React):
            return self.react(user, message), None
        if user and self.seat_id and not isinstance(message, React):
            return None, Receipt(message.id, saved=self.save(user, self.seat_id, message))
        return TURNED_AWAY, None

    def react(self, user: User, message: React) -> int | None:
        try:
            reactions.pass_on(self.code, user, message)
        except Refused as refusal:
            return TURNED_AWAY if isinstance(refusal, NotAllowed) else None
        return None

    def save(self, user: User, seat_id: int, message: Draft | Cursor) -> bool:
        try:
            if isinstance(message, Draft):
                if not play.save_draft_quickly(user, seat_id, message.move, message.time):
                    play.save_draft(self.code, user, message.move, message.time)
            else:
                place = message.round, message.up_to
                if not reveal.reveal_quickly(self.code, user, seat_id, *place):
                    reveal.reveal(self.code, user, *place)
                hints.retire(user, message.hints)
        except Refused:
            return False
        return True
