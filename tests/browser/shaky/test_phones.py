"""Phones, as far as Chromium's emulation of their sensors can stand in for them."""

import itertools
import math

import pytest
from playwright.sync_api import expect

from tests.browser.shaky.page import Table
from tests.support.server import wait_for

UPRIGHT, SIDEWAYS = {"width": 320, "height": 560}, {"width": 560, "height": 320}
ORIENTATIONS = {
    0: "portraitPrimary",
    90: "landscapePrimary",
    180: "portraitSecondary",
    270: "landscapeSecondary",
}
# With the page at each angle, the beta and gamma that lower the right edge of the picture.
RIGHT_EDGE_DOWN = {0: (0, 28), 90: (28, 0), 180: (0, -28), 270: (-28, 0)}
# In the axes of a box that stands on end or lies flat, the way to the right of the screen.
RIGHT = {True: (0, -1), False: (1, 0)}
MOTION_SENSORS = ("accelerometer", "linear-acceleration", "gyroscope")


class Phone(Table):
    def fit_sensors(self, available=True):
        self.cdp = self.page.context.new_cdp_session(self.page)
        for sensor in ("relative-orientation", "absolute-orientation", *MOTION_SENSORS):
            override = {"enabled": True, "type": sensor, "metadata": {"available": available}}
            self.cdp.send("Emulation.setSensorOverrideEnabled", override)

    def read(self, sensor, **reading):
        self.cdp.send("Emulation.setSensorOverrideReadings", {"type": sensor, "reading": reading})

    def hold(self, beta, gamma):
        b, g = math.radians(beta) / 2, math.radians(gamma) / 2
        (sin_b, cos_b), (sin_g, cos_g) = (math.sin(b), math.cos(b)), (math.sin(g), math.cos(g))
        turn = {"x": sin_b * cos_g, "y": cos_b * sin_g, "z": sin_b * sin_g, "w": cos_b * cos_g}
        self.read("relative-orientation", quaternion=turn)

    def jolt(self, x):
        for sensor in MOTION_SENSORS:
            self.read(sensor, xyz={"x": x, "y": 0, "z": 9.8 * (sensor == "accelerometer")})

    def turn_page(self, angle):
        size = SIDEWAYS if angle % 180 else UPRIGHT
        orientation = {"type": ORIENTATIONS[angle], "angle": angle}
        metrics = {**size, "deviceScaleFactor": 1, "mobile": True, "screenOrientation": orientation}
        self.cdp.send("Emulation.setDeviceMetricsOverride", metrics)
        self.page.wait_for_function(
            f"() => screen.orientation.angle === {angle} && innerWidth === {size['width']}"
        )

    def stands_on_end(self):
        size = self.page.locator("#boxes canvas").bounding_box()
        return size["height"] > size["width"]

    def use_tilt(self):
        self.hold(0, 0)
        self.button("Phone tilt").tap()
        self.button("Level here").wait_for()


def pick_up(visit, script="", available=True):
    """A phone that takes up its sensors only when it is asked to."""
    unasked = """if (location.host) localStorage["manors.shaky.sensors"] ??= '{"wanted": false}';"""
    options = {"has_touch": True, "is_mobile": True, "permissions": ["accelerometer", "gyroscope"]}
    phone = Phone.open(visit, size=UPRIGHT, script=unasked + script, **options)
    phone.fit_sensors(available)
    return phone


def assert_falls_back_to_touch(phone, why):
    phone.button("Phone tilt").tap()
    expect(phone.page.locator("#legend")).to_contain_text(why)
    for kind, x in [("touchStart", 60), ("touchMove", 200)]:
        phone.cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 300}]})
    phone.tilts(*RIGHT[True])


@pytest.mark.parametrize("angle", ORIENTATIONS)
def test_lowering_the_right_edge_moves_objects_right_at_every_screen_angle(visit, angle):
    phone = pick_up(visit)
    phone.turn_page(angle)
    phone.use_tilt()
    right = RIGHT[angle % 180 == 0]
    assert phone.stands_on_end() == (angle % 180 == 0)
    before = phone.box().poses[:, :2].mean(axis=0)
    phone.hold(*RIGHT_EDGE_DOWN[angle])
    phone.tilts(*right)
    phone.until(lambda box: (box.poses[:, :2].mean(axis=0) - before) @ right > 10)


def test_a_turn_of_the_page_leaves_the_box_where_it_was_in_the_hand(visit):
    phone = pick_up(visit)
    phone.turn_page(0)
    phone.use_tilt()
    for angle, gamma in [(0, 28), (90, 14), (270, 28), (180, 14)]:
        phone.turn_page(angle)
        phone.hold(0, gamma)
        phone.tilts(0, -gamma / 28)
        assert phone.stands_on_end() == (angle % 180 == 0)


def test_window_orientation_is_trusted_over_the_screens_angle(visit):
    phone = pick_up(visit, "Object.defineProperty(ScreenOrientation.prototype, 'angle', { value: 90 });")
    phone.use_tilt()
    phone.hold(*RIGHT_EDGE_DOWN[0])
    phone.tilts(*RIGHT[True])


def test_a_shake_of_either_sign_shakes_the_box(visit):
    phone = pick_up(visit)
    phone.use_tilt()
    for jolt in (12, -12):
        phone.jolt(jolt)
        phone.until(lambda box: box.shake > 0.5)
        phone.jolt(2)
        phone.until(lambda box: box.shake == 0)


def test_level_here_sensitivity_and_rotate(visit):
    phone = pick_up(visit)
    phone.use_tilt()
    phone.hold(80, 0)
    phone.tilts(1, 0)
    phone.button("Level here").tap()
    phone.tilts(0, 0)
    phone.hold(94, 0)  # Past upright, where the angles jump.
    phone.tilts(0.5, 0)

    phone.button("Controls and table").tap()
    phone.page.get_by_label("Sensitivity").fill("1.6")
    phone.tilts(0.8, 0)
    phone.button("Rotate").tap()
    phone.tilts(0, -0.8)
    phone.button("Stop using phone tilt").tap()
    phone.tilts(0, 0)


def test_phone_tilt_is_remembered_and_a_still_phone_keeps_its_tilt(visit):
    phone = pick_up(visit)
    phone.use_tilt()
    phone.page.reload()
    # An emulated sensor speaks only once, and the new page may not be listening yet.
    angles = itertools.cycle((28, 29))
    wait_for(lambda: phone.hold(next(angles), 0) or phone.button("Level here").is_visible(), 30, "a reading")
    phone.hold(30, 0)
    first = phone.until(lambda box: box.tilt[0] > 0.95).input_number
    assert phone.until(lambda box: box.input_number > first + 40).tilt[0] > 0.95


def test_a_hidden_page_lets_its_box_go_level(visit):
    phone = pick_up(visit)
    phone.use_tilt()
    phone.hold(28, 0)
    phone.tilts(1, 0)
    phone.page.evaluate("Object.defineProperty(document, 'hidden', { value: true }) && null")
    phone.tilts(0, 0)


def test_a_denied_permission_falls_back_to_touch(visit):
    phone = pick_up(visit)
    context = phone.cdp.send("Target.getTargetInfo")["targetInfo"]["browserContextId"]
    denial = {"permission": {"name": "accelerometer"}, "setting": "denied", "browserContextId": context}
    phone.page.context.browser.new_browser_cdp_session().send("Browser.setPermission", denial)
    assert_falls_back_to_touch(phone, "Phone tilt was not allowed")


def test_a_missing_sensor_falls_back_to_touch(visit):
    assert_falls_back_to_touch(pick_up(visit, available=False), "No tilt sensor was found")


def test_plain_http_has_no_sensor_events_and_falls_back_to_touch(visit):
    # Loopback counts as secure, so this takes away what any other plain address goes without.
    insecure = """
      Object.defineProperty(window, "isSecureContext", { value: false });
      delete window.DeviceOrientationEvent;
      delete window.DeviceMotionEvent;
      delete Crypto.prototype.randomUUID;
      for (const name of ["clipboard", "wakeLock", "getGamepads"]) delete Navigator.prototype[name];
    """
    assert_falls_back_to_touch(pick_up(visit, insecure), "Phone tilt needs the https link")


def test_the_phone_stays_awake_until_the_end_buzzes_on_a_knock_and_has_no_text_field(visit):
    spies = """
      window.locks = [];
      window.buzzes = [];
      const request = async () => {
        const lock = { released: false, release: async () => (lock.released = true) };
        locks.push(lock);
        return lock;
      };
      Object.defineProperty(navigator, "wakeLock", { value: { request } });
      navigator.vibrate = (duration) => buzzes.push(duration);
    """
    phone = pick_up(visit, spies)
    phone.use_tilt()

    def rock():
        phone.hold(0, -40 if phone.box().tilt[1] < 0 else 40)
        phone.page.wait_for_timeout(700)
        return phone.page.evaluate("buzzes.length")

    # A busy page may miss a knock, so there are more until it feels one.
    wait_for(rock, what="a buzz")

    assert phone.page.evaluate("locks.length") == 1
    phone.page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    phone.page.wait_for_function("() => locks.length === 2")

    phone.button("Controls and table").tap()
    expect(phone.page.get_by_role("dialog")).to_be_visible()
    expect(phone.page.get_by_role("textbox")).to_have_count(0)
    phone.button("Close").tap()

    phone.button("Finish").tap()
    phone.page.wait_for_function("() => locks[1].released")
    phone.page.locator(".ending h2").tap()
    assert phone.page.evaluate("locks.length") == 2
