"""reports.js: a draft or the cursor goes on the socket, or else as a form, until it is answered."""

import asyncio
from collections.abc import Callable

from bench.client.backoff import backoff
from bench.client.browser import Fields
from bench.client.clock import Alarm
from bench.client.page import Page
from bench.client.wire import NO_ANSWER

RECEIPT_WITHIN = 4
FORM_TIMEOUT = 10


class Report:
    def __init__(self, page: Page, kind: str, on_answer: Callable[[Fields, bool], None]) -> None:
        self._page, self._kind, self._on_answer = page, kind, on_answer
        self.unsent: Fields | None = None
        self._is_sending = False
        self._timer: Alarm | asyncio.Task[None] | None = None
        self._failures = 0

    @property
    def is_under_way(self) -> bool:
        return self._is_sending or bool(self.unsent and self._failures)

    def set(self, fields: Fields, delay: float = 0) -> None:
        """Replaces whatever is still unsent. It goes after the delay, or with an earlier one."""
        self.unsent = fields
        if not delay:
            self.flush()
        elif not self._timer:
            self._timer = self._page.clock.call_later(delay, self.flush)

    def cancel(self) -> None:
        self._stop_timer()
        self.unsent = None

    def flush(self) -> None:
        self._stop_timer()
        if self.unsent and not self._is_sending:
            self._is_sending = True
            self._page.spawn(self._send(self.unsent))

    async def _send(self, fields: Fields) -> None:
        page = self._page
        if receipt := await page.line.ask({"type": self._kind, **fields}, RECEIPT_WITHIN):
            self._note_answer(fields, is_saved=receipt["saved"])
            return
        path, headers = f"{page.path}{self._kind}/", {"HX-Request": "true"}
        response = await page.browser.post(path, fields, headers, FORM_TIMEOUT)
        if NO_ANSWER < response.status < 500:
            self._note_answer(fields, is_saved=response.status == 204)
            return
        self._is_sending, page.is_lost = False, True
        self._failures += 1
        self._stop_timer()
        self._timer = page.spawn(self._retry_after(backoff(self._failures, response)))

    async def _retry_after(self, wait: float) -> None:
        await asyncio.sleep(wait)
        self._timer = None
        self.flush()

    def _note_answer(self, fields: Fields, *, is_saved: bool) -> None:
        self._is_sending, self._failures = False, 0
        if self.unsent is fields:
            self.cancel()
        elif not self._timer:
            self.flush()
        self._on_answer(fields, is_saved)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
