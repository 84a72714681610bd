"""Just enough HTTP/1.1. A full client would take CPU from the server beside it."""

import asyncio
import gzip
from collections.abc import Mapping
from dataclasses import dataclass, field

NO_ANSWER = 0  # the status that a script sees when the network fails


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str] = field(default_factory=dict)  # named in lower case
    text: str = ""
    cookies: Mapping[str, str] = field(default_factory=dict)

    def expect(self, status: int) -> "Response":
        if self.status != status:
            raise RuntimeError(f"Expected the status {status}, and got {self.status}.")
        return self


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def to(cls, address: str) -> "Connection":
        host, _, port = address.partition(":")
        return cls(*await asyncio.open_connection(host, port))

    @property
    def is_open(self) -> bool:
        return not (self._reader.at_eof() or self._writer.is_closing())

    def close(self) -> None:
        self._writer.close()

    async def exchange(
        self, method: str, path: str, headers: Mapping[str, str], body: str
    ) -> Response:
        lines = [f"{method} {path} HTTP/1.1", *map(": ".join, headers.items()), "", body]
        self._writer.write("\r\n".join(lines).encode())

        head = await self._reader.readuntil(b"\r\n\r\n")
        first, *lines = head.decode("latin-1").rstrip().split("\r\n")
        status, told, cookies = int(first.split()[1]), {}, {}
        for line in lines:
            name, _, value = line.partition(":")
            told[name.lower()] = value.strip()
            if name.lower() == "set-cookie":
                cookie, _, content = value.strip().partition(";")[0].partition("=")
                cookies[cookie] = content
        return Response(status, told, "" if status == 204 else await self._text(told), cookies)

    async def _text(self, headers: Mapping[str, str]) -> str:
        if "content-length" in headers:
            body = await self._reader.readexactly(int(headers["content-length"]))
        else:
            chunks = []
            while size := int(await self._reader.readuntil(b"\r\n"), 16):
                chunks.append((await self._reader.readexactly(size + 2))[:-2])
            await self._reader.readuntil(b"\r\n")
            body = b"".join(chunks)
        is_packed = headers.get("content-encoding") == "gzip"
        return (gzip.decompress(body) if is_packed else body).decode()
