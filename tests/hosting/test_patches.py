"""Our patches still fit the libraries that they change, and are still needed."""

import asyncio
import inspect
import json
import pkgutil
import threading
import tomllib
from importlib import import_module
from importlib.metadata import version

import pytest
from autobahn.exception import Disconnected
from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer, RedisPubSubLoopLayer
from daphne.ws_protocol import WebSocketProtocol
from packaging.requirements import Requirement
from packaging.version import Version
from redis import RedisError
from servestatic.compress import Compressor
from servestatic.storage import CompressedManifestStaticFilesStorage
from twisted.internet.defer import Deferred

from tests.hosting.programs import free_port
from tests.server import ROOT
from yooloo_site.hosting import patches
from yooloo_site.hosting.patches.channel_layers import LocalChannelLayer
from yooloo_site.hosting.patches.daphne_sockets import BoundedSocket
from yooloo_site.hosting.patches.redis_layer import SharedChannelLayer
from yooloo_site.hosting.patches.servestatic_storage import OneThreadStorage

OVERRIDES = {
    "AbortingRequest": {"handle_exception"},
    "BoundedChannel": {
        "allHeadersReceived",
        "connectionMade",
        "lineLengthExceeded",
        "lineReceived",
        "rawDataReceived",
    },
    "BoundedSocket": {"dataReceived", "onMessage", "onPong", "serverAccept", "serverSend"},
    "LocalChannelLayer": {"_clean_expired"},
    "OneThreadStorage": {"compress_files"},
    "Server": {"create_application", "listen_success"},
    "SharedChannelLayer": {"group_discard", "group_send"},
}
FORWARDS_TO = {RedisPubSubChannelLayer: RedisPubSubLoopLayer}
MODULES = [
    import_module(module.name)
    for module in pkgutil.iter_modules(patches.__path__, f"{patches.__name__}.")
]
PATCHES = [
    patch
    for module in MODULES
    for _, patch in inspect.getmembers(module, inspect.isclass)
    if patch.__module__ == module.__name__
]


def parameters(function):
    return list(inspect.signature(function).parameters)


@pytest.mark.parametrize("patch", PATCHES, ids=lambda patch: patch.__name__)
def test_a_patch_overrides_what_it_means_to_and_takes_the_same_arguments(patch):
    ours = {name for name, value in vars(patch).items() if inspect.isfunction(value)}
    original = FORWARDS_TO.get(patch.__base__, patch.__base__)
    overrides = {name for name in ours - {"__init__"} if hasattr(original, name)}
    assert overrides == OVERRIDES[patch.__name__]
    for name in overrides:
        assert parameters(getattr(patch, name)) == parameters(getattr(original, name))


def test_only_a_patched_socket_that_is_closing_lets_news_pass():
    plain, patched = WebSocketProtocol(), BoundedSocket()
    for line in (plain, patched):
        line.state, line.client_addr = line.STATE_CLOSING, None
    patched.serverSend("news")
    with pytest.raises(Disconnected):
        plain.serverSend("news")


@pytest.mark.parametrize(("kind", "goes_on"), [(WebSocketProtocol, True), (BoundedSocket, False)])
def test_only_unpatched_does_the_handshake_of_a_dropped_socket_go_on(kind, goes_on):
    line, handshake = kind(), Deferred()
    line.state, line.client_addr, line.handshake_deferred = line.STATE_CLOSED, None, handshake
    line.serverAccept()
    assert handshake.called == goes_on


@pytest.mark.parametrize(
    ("kind", "uses_threads"),
    [(CompressedManifestStaticFilesStorage, True), (OneThreadStorage, False)],
)
def test_only_unpatched_are_static_files_compressed_on_other_threads(
    tmp_path, monkeypatch, kind, uses_threads
):
    threads, compress = set(), Compressor.compress

    def watched(self, path):
        threads.add(threading.current_thread())
        return compress(self, path)

    monkeypatch.setattr(Compressor, "compress", watched)
    (tmp_path / "a.css").write_text("p { color: red; }\n" * 100)
    made = {name for _, name in kind(location=tmp_path).compress_files({"a.css"})}
    assert made >= {"a.css.br", "a.css.gz"}
    assert (threads != {threading.current_thread()}) == uses_threads


@pytest.mark.parametrize(("kind", "left"), [(InMemoryChannelLayer, 0), (LocalChannelLayer, 1)])
def test_only_unpatched_does_a_socket_drop_out_of_its_room_after_a_day(clock, kind, left):
    async def stay_two_days(layer):
        await layer.group_add("room", await layer.new_channel())
        clock.jump(days=2)
        await layer.group_send("room", {"type": "news"})
        return len(layer.groups["room"])

    assert asyncio.run(stay_two_days(kind())) == left


def test_only_unpatched_does_a_move_fail_while_redis_is_down():
    async def publish(kind):
        layer = kind(hosts=[f"redis://127.0.0.1:{free_port()}"])
        try:
            await layer.group_send("room", {"type": "news"})
        finally:
            await layer.flush()

    asyncio.run(publish(SharedChannelLayer))
    with pytest.raises(RedisError):
        asyncio.run(publish(RedisPubSubChannelLayer))


@pytest.mark.servers
def test_a_nudge_put_into_the_redis_layers_own_queues_reaches_a_socket(redis):
    async def hear_a_nudge():
        layer = SharedChannelLayer(hosts=[redis.url])
        try:
            await layer.group_add("room", channel := await layer.new_channel())
            layer._nudge_everyone()
            return await asyncio.wait_for(layer.receive(channel), 30)
        finally:
            await layer.flush()

    assert json.loads(asyncio.run(hear_a_nudge())["text"]) == {"type": "fetch"}


def test_each_library_that_we_patch_is_held_to_the_minor_version_that_is_tested():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    allowed = {each.name: each.specifier for each in map(Requirement, wanted)}
    for name in ("channels", "channels-redis", "daphne", "servestatic"):
        major, minor = Version(version(name)).release[:2]
        assert not list(allowed[name].filter([f"{major}.{minor - 1}.99", f"{major}.{minor + 1}"]))
