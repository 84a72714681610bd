"""Collects the static files, unless they are as they were at the last start."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command

from yooloo_site.hosting import locks, storage
from yooloo_site.hosting.patches import servestatic_storage
from yooloo_site.static_app import UNUSED


def collect() -> None:
    receipt = Path(settings.STATIC_ROOT) / ".collected"
    fingerprint = _fingerprint()
    with locks.on_file(settings.DATA_DIR / "static.lock"):
        if not (receipt.exists() and receipt.read_text() == fingerprint):
            receipt.unlink(missing_ok=True)
            call_command("collectstatic", interactive=False, verbosity=0)
            receipt.write_text(fingerprint)


def _fingerprint() -> str:
    """Of the sources, and of the code that turns them into what is served."""
    sources = {
        name: Path(folder.path(name))
        for finder in finders.get_finders()
        for name, folder in finder.list(UNUSED)
    }
    digest = hashlib.sha256(Path(storage.__file__).read_bytes())
    digest.update(Path(servestatic_storage.__file__).read_bytes())
    digest.update(f"{version('django')} {version('servestatic')}".encode())
    for name, path in sorted(sources.items()):
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
