"""small_server.py, on a loop that has only Windows' select()."""

import runpy
import selectors


class Select(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


selectors.DefaultSelector = Select
runpy.run_module("tests.hosting.small_server", run_name="__main__")
