"""Static files as they are served: hashed, compressed, and each stylesheet in one piece."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from servestatic.storage import CompressedManifestStaticFilesStorage

IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)


class BundledStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]  # untyped base
    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        # Styles are written one file a component; a phone should not fetch them one by one.
        for name, (storage, source) in paths.items():
            if name.endswith(".css") and (bundle := _bundle(Path(storage.path(source)))):
                Path(self.path(name)).write_text(bundle, encoding="utf-8")
                paths[name] = (self, name)
        yield from super().post_process(paths, **options)

    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        # One by one. Each thread of ServeStatic's pool would keep Brotli's working memory, and
        # the server would be 30 MB larger for as long as it ran.
        compressor = self.create_compressor(quiet=True)
        for name in filter(compressor.should_compress, paths):
            for compressed in compressor.compress(self.path(name)):
                yield name, name + Path(compressed).suffix


def _bundle(stylesheet: Path) -> str:
    """The files that the stylesheet imports, joined. Empty if it imports none."""
    names = IMPORT.findall(stylesheet.read_text(encoding="utf-8"))
    return "".join((stylesheet.parent / name).read_text(encoding="utf-8") for name in names)
