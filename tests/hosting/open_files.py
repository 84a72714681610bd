"""Lets a running server run out of open files."""

import select
import socket
from contextlib import ExitStack

import pytest

MOST = 40


def run_out_of_files(server):
    """Returns once it has turned a visitor away, with its limit as it was."""
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux lets one process set another's limits.")
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (MOST, usual[1]))
    with ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        crowd = [stack.enter_context(socket.create_connection(address)) for _ in range(2 * MOST)]
        turned_away, _, _ = select.select(crowd, [], [], 30)
        assert turned_away
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, usual)
