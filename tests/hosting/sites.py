"""Sites with data of their own, whichever database and key the test run has."""

import shutil

from tests.server import Server


def site_in(folder, **environment):
    return Server(folder, **{"DATABASE_URL": "", "YOOLOO_SECRET_KEY": "", **environment})


def site_like(ready_made, folder, **environment):
    """Copying a folder that has been through one start saves those seconds."""
    leave_out = shutil.ignore_patterns("secret_key")
    shutil.copytree(ready_made, folder, ignore=leave_out, dirs_exist_ok=True)
    return site_in(folder, **environment)
