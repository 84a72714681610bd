import shutil

import pytest

from tests.hosting.programs import find, run
from tests.server import ROOT


@pytest.fixture
def clone(tmp_path):
    """What a fresh clone would hold if the work in this checkout were committed."""
    folder = tmp_path / "a fresh clone"
    names = run(find("git"), "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0")
    for name in names:
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder
