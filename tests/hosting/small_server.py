"""A small application under daphne, with our patches or without: `small_server.py patched`."""

import asyncio
import logging
import os
import sys
from collections import defaultdict

import daphne.server
from django.conf import settings

from yooloo_site.hosting.patches.daphne_server import Server

events = defaultdict(asyncio.Event)
heard = defaultdict(int)


async def page(path, send):
    """/set/NAME and /wait/NAME let a test step through what a socket's consumer does."""
    _, action, name = path.split("/")
    if action == "crash":
        raise ConnectionError("before the response")
    await send({"type": "http.response.start", "status": 200})
    if action == "break":
        await send({"type": "http.response.body", "body": b"half", "more_body": True})
        if name == "quietly":
            return
        raise ConnectionError("in the response")
    if action == "set":
        events[name].set()
    elif action == "wait":
        await events[name].wait()
    await send({"type": "http.response.body", "body": str(heard[name]).encode()})


async def slow_consumer(path, receive, send):
    """It reads nothing until it is told to, and then answers every message."""
    _, answer_bytes, name = path.split("/")
    await receive()
    await send({"type": "websocket.accept"})
    await events[f"{name}-reads"].wait()
    try:
        while (await receive())["type"] == "websocket.receive":
            heard[name] += 1
            await send({"type": "websocket.send", "bytes": b"x" * int(answer_bytes)})
    finally:
        events[name].set()


async def application(scope, receive, send):
    if scope["type"] == "http":
        await page(scope["path"], send)
    else:
        await slow_consumer(scope["path"], receive, send)


def ready(port):
    print(f"ready at http://127.0.0.1:{port}", flush=True)


if __name__ == "__main__":
    settings.configure(DATA_UPLOAD_MAX_MEMORY_SIZE=64 * 1024)
    logging.basicConfig(level=logging.WARNING)
    if sys.argv[1] == "patched":
        server = Server(application, "127.0.0.1", 0, ready)
    else:
        server = daphne.server.Server(
            application,
            ["tcp:port=0:interface=127.0.0.1"],
            ready_callable=lambda: ready(server.listening_addresses[0][1]),
        )
    server.ping_interval = int(os.environ.get("PING_AFTER", server.ping_interval))
    server.run()
