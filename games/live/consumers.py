"""Sockets. They carry news to a page, and its signs of life and its moves back."""

import json
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer

from accounts import limits
from accounts.models import User
from games.actions import away
from games.live import broadcast, presence, relay
from games.lookup import find_table
from games.models import Match

SOCKETS_A_USER = 20
SOCKETS_AN_ADDRESS = 100  # for watchers who are not signed in
COOKIES_ARE_STALE = 4401
TURNED_AWAY = 4403


class NewsConsumer(AsyncWebsocketConsumer):
    caller = ""
    code = ""  # of the match whose room this is, if any

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own dispatch visits a thread before each message, to tidy up database
        # connections. Passing on news uses none, and the visit would cost more than the work.
        await getattr(self, message["type"].replace(".", "_"))(message)

    @property
    def user(self) -> User | None:
        user: Any = self.scope["user"]
        return user if user.is_authenticated else None

    @property
    def address(self) -> str:
        forwarded = dict(self.scope["headers"]).get(b"x-forwarded-for", b"").decode("latin-1")
        return limits.caller((self.scope.get("client") or [""])[0], forwarded)

    async def admit(self, groups: list[str]) -> bool:
        caller = f"user {self.user.pk}" if self.user else self.address
        if presence.callers[caller] >= (SOCKETS_A_USER if self.user else SOCKETS_AN_ADDRESS):
            await self.close()
            return False
        self.caller, self.groups = caller, groups
        presence.callers[caller] += 1
        for group in groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        return True

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Here and not in `disconnect`, which a socket that fails never reaches.
            await self.release()

    async def release(self) -> None:
        if self.caller:
            presence.leave(presence.callers, self.caller)
            for group in self.groups or []:
                await self.channel_layer.group_discard(group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data == "ping":
            await self.send(json.dumps(self.pong()))
        else:
            await self.close(TURNED_AWAY)

    def pong(self) -> dict[str, object]:
        return {"pong": 0}

    async def news(self, message: dict[str, Any]) -> None:
        if message.get("unless_at") != self.code:
            await self.send(message["text"])

    async def turn_away(self, message: dict[str, Any]) -> None:
        if message["code"] == self.code:
            await self.close(TURNED_AWAY)


class InboxConsumer(NewsConsumer):
    async def connect(self) -> None:
        if self.user:
            await self.admit([broadcast.inbox(self.user.pk)])
        else:
            await self.close()


class RoomConsumer(NewsConsumer):
    seat_id: int | None = None

    async def connect(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        if not await self.check_in(code):
            await self.close()
            return
        groups = [broadcast.room(code)]
        if self.seat_id is None:
            groups.append(broadcast.watchers(code))
        if self.user:
            groups.append(broadcast.inbox(self.user.pk))
        if await self.admit(groups):
            self.code = code
            presence.rooms[code] += 1

    @database_sync_to_async
    def check_in(self, code: str) -> bool:
        try:
            table = find_table(code, self.user, self.address)
        except (Match.DoesNotExist, limits.LimitReached):
            return False
        row = table.row_of(self.user)
        # A television may be signed in as a player, but it does not show that they are there.
        if row and row.is_held and self.scope["query_string"] != b"watch":
            self.seat_id = row.pk
            presence.heard.add(row.pk)
            if row.is_away:
                away.mark_present([row.pk])
        return not (row and row.was_removed and not table.match.has_ended)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        errand = relay.Errand.read(text_data) if text_data and self.user else None
        if errand is None:
            await super().receive(text_data, bytes_data)
        elif answer := await relay.answer(errand, self.code, self.scope):
            await self.send(answer)
        else:
            await self.close(COOKIES_ARE_STALE)

    async def release(self) -> None:
        if self.code:
            presence.leave(presence.rooms, self.code)
        await super().release()

    def pong(self) -> dict[str, object]:
        if self.seat_id:
            presence.heard.add(self.seat_id)
        return {"pong": presence.versions.get(self.code, 0)}
