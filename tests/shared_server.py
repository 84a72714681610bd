"""A server that outlives a test, and leaves the database alone while the tables are emptied.

A page's last report can still be on its way when its test ends. Without the pause, it would lose
its rows halfway, and the error would be blamed on the next test.
"""

from contextlib import ExitStack, contextmanager
from pathlib import Path

from channels.db import DatabaseSyncToAsync
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.files import locks

from tests.server import Server, database_url


@contextmanager
def request_lock(folder, kind):
    with (Path(folder) / "requests.lock").open("a") as file:
        locks.lock(file, kind)
        yield


def pause_middleware(get_response):
    """As the server loads this, its sockets and background jobs come under the same pause."""
    DatabaseSyncToAsync.thread_handler = unless_paused(DatabaseSyncToAsync.thread_handler)
    return unless_paused(get_response)


def unless_paused(work):
    def wait_and_work(*arguments, **options):
        with request_lock(settings.DATA_DIR, locks.LOCK_SH):
            ContentType.objects.clear_cache()  # each test makes them anew, with other ids
            return work(*arguments, **options)

    return wait_and_work


class SharedServer(Server):
    def __init__(self, folder, settings_module="tests.browser.settings"):
        """The settings must put `pause_middleware` first."""
        super().__init__(
            folder, DATABASE_URL=database_url(), DJANGO_SETTINGS_MODULE=settings_module
        )
        self._pause = ExitStack()

    @contextmanager
    def for_many_tests(self):
        """It dies while it is paused, or its jobs would leave rows behind for other tests."""
        with self._pause:
            yield self.start()
            self.kill()

    @contextmanager
    def for_one_test(self):
        """Afterwards every request that has begun is over, and none may have failed."""
        self.log.write_text("")
        self._pause.close()
        yield self
        self._pause.enter_context(request_lock(self.folder, locks.LOCK_EX))
        assert "Internal Server Error" not in (log := self.log.read_text()), log
