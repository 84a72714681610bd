"""One person's browser: its cookies, its connections, and the headers on every request."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from urllib.parse import urlencode

from websockets.asyncio.client import connect

from bench.client.wire import NO_ANSWER, Connection, Response

# A server pays for each header that it parses, so these are as many as a browser sends.
HEADERS = {
    "Accept": "*/*",
    "Accept-Encoding": "gzip",
    "Accept-Language": "en-GB,en;q=0.9",
    "Connection": "keep-alive",
    "Sec-Fetch-Dest": "empty",
    "Sec-Fetch-Mode": "cors",
    "Sec-Fetch-Site": "same-origin",
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko)",
}
HTMX_TIMEOUT = 10  # as in the page's htmx-config
PAGE_TIMEOUT = 60
SOCKET_TIMEOUT = 8

Fields = Mapping[str, object]
Headers = Mapping[str, str]


class Browser:
    def __init__(
        self, address: Callable[[], str], cookies: Mapping[str, str] | None = None
    ) -> None:
        self._address = address
        self._cookies = dict(cookies or {})
        self._idle: dict[str, list[Connection]] = defaultdict(list)
        self.statuses: Counter[int] = Counter()
        self.timeouts = 0
        self.receipts = 0  # answers that came on a socket

    async def get(
        self, path: str, headers: Headers | None = None, timeout: float = PAGE_TIMEOUT
    ) -> Response:
        return await self._request("GET", path, "", headers or {}, timeout)

    async def post(
        self,
        path: str,
        fields: Fields,
        headers: Headers | None = None,
        timeout: float = PAGE_TIMEOUT,
    ) -> Response:
        return await self._request("POST", path, self.form(fields), headers or {}, timeout)

    def form(self, fields: Fields) -> str:
        token = self._cookies.get("csrftoken", "")
        return urlencode({"csrfmiddlewaretoken": token, **fields}, doseq=True)

    def socket(self, path: str, patience: float = SOCKET_TIMEOUT) -> connect:
        address = self._address()
        return connect(
            f"ws://{address}{path}",
            additional_headers={
                "Accept-Language": HEADERS["Accept-Language"],
                "Cookie": self._cookie(),
                "Origin": f"http://{address}",
            },
            proxy=None,
            open_timeout=patience,
            close_timeout=1,
            ping_interval=None,  # a browser sends no pings at the protocol's level
        )

    def close(self) -> None:
        for connections in self._idle.values():
            while connections:
                connections.pop().close()

    async def _request(
        self, method: str, path: str, body: str, headers: Headers, timeout: float
    ) -> Response:
        try:
            async with asyncio.timeout(timeout):
                response = await self._exchange(method, path, body, headers)
        except (OSError, asyncio.IncompleteReadError) as error:
            self.timeouts += isinstance(error, TimeoutError)
            response = Response(NO_ANSWER)
        self._cookies |= response.cookies
        self.statuses[response.status] += 1
        return response

    async def _exchange(self, method: str, path: str, body: str, headers: Headers) -> Response:
        address = self._address()
        headers = {"Host": address, **HEADERS, "Cookie": self._cookie(), **headers}
        if body:
            headers |= {
                "Content-Length": str(len(body)),
                "Content-Type": "application/x-www-form-urlencoded",
                "Origin": f"http://{address}",
            }
        connection = await self._connection(address)
        try:
            response = await connection.exchange(method, path, headers, body)
        except BaseException:
            connection.close()  # which tells the server that nobody is waiting any more
            raise
        self._idle[address].append(connection)
        return response

    async def _connection(self, address: str) -> Connection:
        while self._idle[address]:
            if (connection := self._idle[address].pop()).is_open:
                return connection
            connection.close()
        return await Connection.to(address)

    def _cookie(self) -> str:
        return "; ".join(map("=".join, self._cookies.items()))
