"""Another site's commands and pages in the tests' own process, which spares them Django's start."""

import logging
import os
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from subprocess import CompletedProcess
from unittest.mock import patch

from django.contrib.contenttypes.models import ContentType
from django.core.management import ManagementUtility
from django.db import connections
from django.db.utils import load_backend
from django.test import override_settings

from yooloo_site import backends, environment


@contextmanager
def inside(site, **variables):
    """With the site's data folder, key and database in place of the test run's."""
    with patch.dict(os.environ, site.environment | variables):
        folder = environment.data_dir()
        with (
            override_settings(
                DATA_DIR=folder,
                STATIC_ROOT=folder / "static",
                BACKUP_DIR=environment.backup_dir(folder),
                SECRET_KEY=environment.secret_key(folder),
                REDIS_URL=backends.redis_url(),
            ),
            _default_database(backends.database(folder)),
        ):
            yield


@contextmanager
def _default_database(config):
    config = connections.configure_settings({"default": config})["default"]
    ours, theirs = connections["default"], load_backend(config["ENGINE"]).DatabaseWrapper(config)
    connections["default"] = theirs
    ContentType.objects.clear_cache()
    try:
        with closing(theirs):
            yield
    finally:
        connections["default"] = ours
        ContentType.objects.clear_cache()


def call(site, *arguments, **variables):
    """As `site.run`, except that `serve` ends where it would begin to listen."""
    words, out, errors, status = ["yooloo", *map(str, arguments)], StringIO(), StringIO(), 0
    with (
        inside(site, **variables),
        redirect_stdout(out),
        redirect_stderr(errors),
        patch.object(logging.root, "handlers", [logging.StreamHandler(errors)]),
        patch("yooloo_site.hosting.management.commands.serve.Command.serve"),
        patch("games.site_time.follow_database"),
    ):
        try:
            ManagementUtility().fetch_command(words[1]).run_from_argv(words)
        except SystemExit as ended:
            status = ended.code
    return CompletedProcess(words, status, out.getvalue(), errors.getvalue())
