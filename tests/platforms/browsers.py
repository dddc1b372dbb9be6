"""Real Firefox and real WebKit, each in a window on a screen of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tests.support.server import wait_for

_QUIET_FIREFOX = {
    "network.dns.disabled": True,  # The tour needs only loopback, by its address.
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,",
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
_FIND = """return [...document.querySelectorAll(arguments[0])].find(
  (each) => each.getClientRects().length && each.textContent.includes(arguments[1]))"""


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"), env=environment))


def webkit(environment):
    service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=environment)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, service)


class Window:
    """Clicks are the page's own and keys are X's, because WebKit's driver hangs on both when it is busy."""

    def __init__(self, driver, environment):
        self.driver, self.run, self._environment = driver, driver.execute_script, environment

    def find(self, selector, text=""):
        return self.run(_FIND, selector, text)

    def wait_for(self, selector, text="", seconds=90):
        try:
            return wait_for(lambda: self.find(selector, text), seconds, f"{selector} {text}")
        except TimeoutError as error:
            error.add_note(f"{self.errors()}\n{self.run('return document.body.innerText')}")
            raise

    def click(self, selector, text=""):
        self.wait_for(selector, text)
        self.run(f"(() => {{ {_FIND} }})()?.click()", selector, text)

    def xdotool(self, *words):
        subprocess.run([_program("xdotool"), *words], env=self._environment, check=True)

    def errors(self):
        return self.run(
            "const { errors } = sessionStorage; delete sessionStorage.errors; return errors ?? ''"
        )


@contextmanager
def window_of(browser, home):
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "HOME": str(home)}
            with browser(environment) as driver:
                window = Window(driver, environment)
                window.xdotool("mousemove", "5", "300")  # With no window manager, keys go where the mouse is.
                yield window
        finally:
            screen.terminate()
