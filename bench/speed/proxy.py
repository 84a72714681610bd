"""A slow network on loopback. It works on TCP, so it delays HTTP and sockets alike."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bench.site.process import HOST


@asynccontextmanager
async def delaying(address: str, round_trip: float) -> AsyncIterator[str]:
    """An address that leads to the given one, with half the delay on each way."""
    host, _, port = address.partition(":")
    carrying: list[asyncio.Task[None]] = []

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection(host, port)
        for way in ((reader, far_writer), (far_reader, writer)):
            carrying.append(asyncio.create_task(_carry(*way, round_trip / 2)))

    server = await asyncio.start_server(connect, HOST, 0)
    try:
        yield f"{HOST}:{server.sockets[0].getsockname()[1]}"
    finally:
        server.close()
        for task in carrying:
            task.cancel()
        await asyncio.gather(*carrying, return_exceptions=True)


async def _carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, delay: float) -> None:
    """It reads on while it waits, so that the delays of several packets do not add up."""
    under_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    async def read() -> None:
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                under_way.put_nowait((time.monotonic() + delay, data))
        under_way.put_nowait((time.monotonic() + delay, b""))

    reading = asyncio.create_task(read())
    try:
        while True:
            due, data = await under_way.get()
            await asyncio.sleep(due - time.monotonic())
            if not data or writer.is_closing():
                return
            writer.write(data)
    finally:
        reading.cancel()
        writer.close()
