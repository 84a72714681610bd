"""ServeStatic's storage, without its pool of threads.

Each thread would keep Brotli's working memory, and the server would be 30 MB larger for as long as
it ran. ServeStatic has no setting for the pool.
"""

from collections.abc import Iterator
from pathlib import Path

from servestatic.storage import CompressedManifestStaticFilesStorage


class OneThreadStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]  # untyped base
    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        compressor = self.create_compressor(quiet=True)
        for name in filter(compressor.should_compress, paths):
            for compressed in compressor.compress(self.path(name)):
                yield name, name + Path(compressed).suffix
