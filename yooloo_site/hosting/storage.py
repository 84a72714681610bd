"""Static files as they are served: hashed, compressed, and each stylesheet in one piece."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from yooloo_site.hosting.patches.servestatic_storage import OneThreadStorage

IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)


class BundledStorage(OneThreadStorage):
    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        # Styles are written one file a component; a phone should not fetch them one by one.
        for name, (storage, source) in paths.items():
            if name.endswith(".css") and (bundle := _bundle(Path(storage.path(source)))):
                Path(self.path(name)).write_text(bundle, encoding="utf-8")
                paths[name] = (self, name)
        yield from super().post_process(paths, **options)


def _bundle(stylesheet: Path) -> str:
    """The files that the stylesheet imports, joined. Empty if it imports none."""
    names = IMPORT.findall(stylesheet.read_text(encoding="utf-8"))
    return "".join((stylesheet.parent / name).read_text(encoding="utf-8") for name in names)
