"""One person's browser: its cookies, its connections, and the headers on every request."""

from collections import Counter
from collections.abc import Mapping

import httpx
from websockets.asyncio.client import connect

from bench.site.hosting import Site

NO_ANSWER = 0  # the status that a script sees when the network fails
HEADERS = {"Accept-Language": "en-GB,en;q=0.9", "Accept-Encoding": "gzip"}
REQUEST_TIMEOUT = 8  # as in the page's htmx-config
SOCKET_TIMEOUT = 8

Fields = Mapping[str, object]
Headers = Mapping[str, str]


class Browser:
    def __init__(self, site: Site, cookies: Mapping[str, str] | None = None) -> None:
        self._site = site
        self._cookies = dict(cookies or {})
        # A transport and not a client, whose extras would take CPU from the server beside it.
        self._http = httpx.AsyncHTTPTransport(
            verify=False, limits=httpx.Limits(keepalive_expiry=30)
        )
        self.statuses: Counter[int] = Counter()

    async def get(self, path: str, headers: Headers | None = None) -> httpx.Response:
        return await self._request("GET", path, None, headers or {})

    async def post(
        self, path: str, fields: Fields, headers: Headers | None = None
    ) -> httpx.Response:
        return await self._request("POST", path, self.form(fields), headers or {})

    def form(self, fields: Fields) -> Fields:
        return {**fields, "csrfmiddlewaretoken": self._cookies.get("csrftoken", "")}

    def socket(self, path: str) -> connect:
        address = self._site.address()
        return connect(
            f"ws://{address}{path}",
            additional_headers=self._headers() | {"Origin": f"http://{address}"},
            proxy=None,
            open_timeout=SOCKET_TIMEOUT,
            close_timeout=1,
            ping_interval=None,  # a browser sends no pings at the protocol's level
        )

    async def aclose(self) -> None:
        await self._http.aclose()

    async def _request(
        self, method: str, path: str, form: Fields | None, headers: Headers
    ) -> httpx.Response:
        try:
            origin = f"http://{self._site.address()}"
            request = httpx.Request(
                method,
                origin + path,
                data=form,
                headers={**self._headers(), **headers, **({"Origin": origin} if form else {})},
                extensions={"timeout": httpx.Timeout(REQUEST_TIMEOUT).as_dict()},
            )
            response = await self._http.handle_async_request(request)
            response.request = request
            await response.aread()
        except (httpx.TransportError, ConnectionRefusedError):
            response = httpx.Response(NO_ANSWER)
        for cookie in response.headers.get_list("Set-Cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            self._cookies[name] = value
        self.statuses[response.status_code] += 1
        return response

    def _headers(self) -> dict[str, str]:
        return HEADERS | {"Cookie": "; ".join(map("=".join, self._cookies.items()))}
