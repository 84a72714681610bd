"""PostgreSQL, PgBouncer, Redis and nginx, each started on loopback for the tests that need it."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg
import pytest

from tests.server import ROOT

# Debian keeps these programs off an ordinary user's PATH.
ALSO_IN = ["/usr/sbin", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)]
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def find(*names):
    path = os.pathsep.join([os.environ["PATH"], *map(str, ALSO_IN)])
    found = [program for name in names if (program := shutil.which(name, path=path))]
    if not found:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"This test needs {names[0]}, which is not installed.")
    return found[0]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def make_certificate(folder):
    """A self-signed one for localhost. Returns its file and its key's."""
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost"
    names = "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
    run(find("openssl"), *request.split(), *names.split(), cwd=folder)
    return folder / "fullchain.pem", folder / "privkey.pem"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class PostgreSQL:
    def __init__(self):
        self._programs = Path(find("initdb")).parent
        self._numbers = count()
        self.port = free_port()
        # It will not run as root, and nobody else can enter pytest's folders.
        self.folder = Path(tempfile.mkdtemp(prefix="yooloo-postgresql-"))
        if IS_ROOT:
            shutil.chown(self.folder, "nobody")
        self._run("initdb", "-U", "yooloo", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -F"
        self._run("pg_ctl", "start", "-l", self.folder / "log", "-o", options)
        return self

    def crash(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def remove(self):
        if (self.folder / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def new_database(self, like="template1"):
        """Empty, or a copy of the one at that address."""
        name = f"site{next(self._numbers)}"
        self.ask(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return self.url(name)

    def ask(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def url(self, database):
        return f"postgres://yooloo@127.0.0.1:{self.port}/{database}"

    def _run(self, program, *arguments):
        user = "nobody" if IS_ROOT else None
        run(self._programs / program, "-D", self.folder, *arguments, user=user, cwd="/")


class PgBouncer:
    """In transaction mode, in front of every database of one PostgreSQL."""

    SESSIONS = 3  # for each database

    def __init__(self, postgresql):
        self.port, self._postgresql = free_port(), postgresql
        config = postgresql.folder / "pgbouncer.ini"
        config.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgresql.port} user=yooloo\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\n"
            f"default_pool_size = {self.SESSIONS}\nlog_connections = 0\nlog_disconnections = 0\n"
        )
        self._command = [find("pgbouncer"), config]

    def start(self):
        self._process = subprocess.Popen(
            self._command, stderr=subprocess.PIPE, text=True, user="nobody" if IS_ROOT else None
        )
        assert any("process up" in line for line in self._process.stderr)
        return self

    def stop(self):
        self._process.kill()
        self._process.communicate()

    def in_front_of(self, url):
        return url.replace(f":{self._postgresql.port}/", f":{self.port}/")


class Redis:
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--dir", folder]
        self._command = [find("redis-server"), *options]

    def start(self):
        self._process = subprocess.Popen(self._command, stdout=subprocess.PIPE, text=True)
        assert any("Ready to accept" in line for line in self._process.stdout)
        return self

    def crash(self):
        self._process.kill()
        self._process.communicate()


def with_our_limits(nginx_conf):
    return run(find("sed"), "-Ez", "-f", ROOT / "deploy/nginx-limits.sed", input=nginx_conf)


class Nginx:
    """deploy/nginx.conf, with only its addresses and its files changed."""

    def __init__(self, folder):
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        self.certificate, _key = make_certificate(folder)
        self._command = [find("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]

    def start(self, site_port):
        config = (ROOT / "deploy/nginx.conf").read_text()
        for pattern, ours in {
            r" *listen \[::\].*\n": "",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "127.0.0.1:8000;": f"127.0.0.1:{site_port};",
            "/etc/letsencrypt/live/cards.example.org|/var/log/nginx": str(self.folder),
            "https://cards.example.org": self.url,
            "cards.example.org": "localhost",
        }.items():
            config = re.sub(pattern, ours, config)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        user = "user root;" if IS_ROOT else ""
        http = f"http {{ access_log access.log; {scratch}\n{config}}}"
        debians = "events {\n\tworker_connections 768;\n}\n"
        main = f"{with_our_limits(debians)}{user} pid nginx.pid; {http}"
        (self.folder / "nginx.conf").write_text(main)
        run(*self._command)  # it returns once it listens
        return self

    def stop(self):
        run(*self._command, "-s", "stop")
