"""`manors shaky simulate --watch`."""

import json
import os
import re
import signal
import subprocess
import sys

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits

PICTURE = "() => document.querySelector('#stage canvas').toDataURL()"


def test_each_round_of_a_simulated_match_can_be_watched(visit):
    flags = ["--manor", "cottage", "--bots", "normal,easy", "--points", "2", "--watch", "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "manors", "shaky", "simulate", *flags],
        env=os.environ | {"BROWSER": "true"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as command:
        try:
            (url,) = re.findall(r"http://127\.0\.0\.1:\d+", command.stderr.readline())
            first, second, *_ = json.loads(command.stdout.readline())["matches"][0]["rounds"]
            page = visit(url, PHONE, reduced_motion="reduce")
            expect(page.locator("#result")).to_contain_text(f"{('normal', 'easy')[first['winner']]} finished")
            assert page.get_by_role("link", name="Table").count() == 0
            assert_accessible(page)
            assert_fits(page)
            at_the_start = page.evaluate(PICTURE)
            page.locator("#scrubber").fill(str(round(first["seconds"] * 30)))
            page.wait_for_function(f"before => ({PICTURE})() !== before", arg=at_the_start)
            page.get_by_role("link", name="Later round").click()
            expect(page.locator("#scrubber")).to_have_attribute("max", str(round(second["seconds"] * 30)))
            page.close()
            command.send_signal(signal.SIGINT)
            assert (command.communicate(timeout=60), command.returncode) == (("", ""), 0)
        finally:
            command.kill()
