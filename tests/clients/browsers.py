"""Starts the system's browsers, headless and unable to look up any host."""

import os
import shutil
from contextlib import contextmanager

# Lazy, because the default test run collects the tests without the extra.
lazy from playwright.sync_api import sync_playwright


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH"
    return found


@contextmanager
def launched(name):
    with sync_playwright() as playwright:
        if name == "chromium":
            yield playwright.chromium.launch(
                executable_path=_program("chromium", "chromium-browser"),
                # Chromium's sandbox does not start as root.
                chromium_sandbox=os.geteuid() != 0,
                args=["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
            )
        else:
            yield playwright.firefox.launch(
                # This channel drives a stock Firefox, not Playwright's own build.
                channel="moz-firefox",
                executable_path=_program("firefox-esr", "firefox"),
                firefox_user_prefs={"network.dns.disabled": True},
            )
