"""Static files as they are served: hashed, compressed, and each stylesheet in one piece."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from yooloo_site.hosting.patches.servestatic_storage import OneThreadStorage

IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)
# Indentation, and comments that have their lines to themselves: a sixth of the compressed size.
# rjsmin and rcssmin have no wheels for macOS or Windows, and nobody should need a compiler.
FOR_READERS = re.compile(r"^ *(?://.*\n|/\*(?:[^*]|\*(?!/))*\*/\n)|^ +", re.MULTILINE)


class BundledStorage(OneThreadStorage):
    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        for name, (storage, source) in paths.items():
            if name.startswith("games/") and name.endswith((".css", ".js")):
                served = _as_served(Path(storage.path(source)))
                Path(self.path(name)).write_text(served, encoding="utf-8")
                paths[name] = (self, name)
        yield from super().post_process(paths, **options)


def _as_served(path: Path) -> str:
    """A phone should neither fetch a stylesheet's components one by one, nor pay for comments."""
    text = FOR_READERS.sub("", path.read_text(encoding="utf-8"))
    return IMPORT.sub(lambda found: _as_served(path.parent / found[1]), text)
