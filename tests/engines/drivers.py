"""WebKit and Firefox, each behind the same few methods. Playwright cannot drive Debian's builds.

The drivers' packages are installed on Linux only, so each is imported once its browser is found.
"""

import os
import subprocess
import warnings
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from tests.hosting.programs import find, free_port

WINDOW = {"width": 500, "height": 900}  # Firefox goes no narrower
GLIDE = 100  # milliseconds from one point of a drag to the next


class WebKit:
    def __init__(self, selenium):
        self._selenium = selenium

    @classmethod
    @contextmanager
    def start(cls, folder):
        program, xvfb = find("WebKitWebDriver"), find("Xvfb")
        from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

        options = WebKitGTKOptions()
        options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
        options.add_argument("--automation")
        options.add_argument("--enable-dns-prefetching=false")
        with virtual_screen(xvfb) as display, (folder / "webkit.log").open("w") as output:
            # MiniBrowser fetches nothing by itself. This keeps it off the desktop's services too.
            environment = os.environ | {
                "DISPLAY": display,
                "GDK_BACKEND": "x11",
                "DBUS_SESSION_BUS_ADDRESS": "disabled:",
                "NO_AT_BRIDGE": "1",
                "GIO_USE_PROXY_RESOLVER": "dummy",
                "LANGUAGE": "en_GB",
                # Xvfb has no graphics card, and to imitate one is far slower than to do without.
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
                "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
                **{f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")},
            }
            service = WebKitGTKService(program, log_output=output, env=environment)
            # Selenium starts this driver in a way that it has itself deprecated.
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                selenium = WebKitGTK(options, service)
            with selenium:
                selenium.set_window_rect(**WINDOW)
                yield cls(selenium)

    def open(self, url):
        self._selenium.get(url)
        self._selenium.switch_to.default_content()  # or the driver speaks to the page that has gone

    def reload(self):
        self._selenium.refresh()
        self._selenium.switch_to.default_content()

    def run(self, script, *arguments):
        return self._selenium.execute_script(script, *arguments)

    def stroke(self, start, *onward):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self._selenium, duration=GLIDE)
        actions.pointer_action.move_to_location(*start).pointer_down()
        for point in onward:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        actions.perform()

    def picture(self):
        return self._selenium.get_screenshot_as_png()


class Firefox:
    # Marionette's own preferences turn off updates, telemetry and the like. With no names to look
    # up, whatever they miss goes nowhere.
    QUIET = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5}
    # No spare processes, and few frames, since the processor has to draw each.
    FRUGAL = {"dom.ipc.processPrelaunch.enabled": False, "layout.frame_rate": 20}

    def __init__(self, marionette):
        self._marionette = marionette

    @classmethod
    @contextmanager
    def start(cls, folder):
        program = find("firefox-esr")
        # Without this, a released Firefox ignores the preference that stops remote settings.
        offline = patch.dict(os.environ, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1")
        # Marionette imports telnetlib, and leaves a socket unclosed each time it tries the port.
        with offline, warnings.catch_warnings(action="ignore"):
            from marionette_driver.marionette import Marionette

            marionette = Marionette(
                app="fxdesktop",
                bin=program,
                port=free_port(),
                headless=True,
                prefs=cls.QUIET | cls.FRUGAL | {"intl.accept_languages": "en-GB"},
                workspace=str(folder),
                gecko_log=str(folder / "firefox.log"),
            )
        try:
            marionette.start_session()
            marionette.set_window_rect(**WINDOW)
            yield cls(marionette)
        finally:
            marionette.cleanup()

    def open(self, url):
        self._marionette.navigate(url)

    def reload(self):
        self._marionette.refresh()

    def run(self, script, *arguments):
        return self._marionette.execute_script(script, arguments, sandbox=None)

    def stroke(self, start, *onward):
        mouse = self._marionette.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*start).pointer_down()
        for point in onward:
            mouse.pointer_move(*point, duration=GLIDE)
        mouse.pointer_up().perform()

    def picture(self):
        return self._marionette.screenshot(format="binary", full=False)


@contextmanager
def virtual_screen(xvfb):
    """Xvfb picks a free display, and names it when it is ready."""
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            number = process.stdout.readline().strip()
            assert number, "Xvfb did not start."
            yield f":{number}"
        finally:
            process.terminate()
