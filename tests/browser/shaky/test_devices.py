"""Keyboard, mouse, touch and gamepads: each tilts by degrees, and shakes and calls without letting go."""

import pytest
from playwright.sync_api import expect

from tests.browser.shaky.page import TRIAL, Table
from tests.support.browser import press_when_live

GAMEPADS = """
window.pads = [];
navigator.getGamepads = () => pads;
window.plugIn = (index) => {
  const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
  const vibrationActuator = { playEffect: async () => (pads[index].rumbled = true) };
  pads[index] = { index, axes: [0, 0], buttons, vibrationActuator };
};
"""


def racing(visit, **options):
    player = Table.open(visit, table=TRIAL, **options)
    player.flip()
    return player


def wrong_call(player, seat=0):
    player.page.wait_for_function(f"() => heard.view.game.seats[{seat}].wrong")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(page, pad, button):
    """Hold a gamepad's button for long enough to be polled."""
    page.evaluate(
        """async ([pad, button]) => {
          for (const value of [0, 1, 0]) {
            pads[pad].buttons[button].value = value;
            await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
          }
        }""",
        [pad, button],
    )


def test_keys_tilt_gently_or_fully_and_shake_and_call_meanwhile(visit):
    player = racing(visit)
    keyboard = player.page.keyboard
    keyboard.down("Shift")
    keyboard.down("KeyA")
    player.tilts(-0.45, 0)
    keyboard.up("Shift")
    keyboard.down("ArrowDown")
    player.tilts(-0.707, 0.707)
    keyboard.down("Space")
    keyboard.press("Enter")
    wrong_call(player)
    player.until(lambda box: box.shake == 1 and box.tilt[1] > 0.6)

    player.page.evaluate("dispatchEvent(new Event('blur'))")
    player.until(lambda box: box.tilt == (0, 0) and not box.shake)


def test_a_gentle_tilt_follows_the_state_of_shift_and_has_another_key(visit):
    player = Table.open(visit)

    def key(kind, code, shifted):
        player.page.dispatch_event("body", kind, {"code": code, "shiftKey": shifted})

    for code in ("ShiftLeft", "ShiftRight", "ArrowRight"):
        key("keydown", code, True)
    player.tilts(0.45, 0)
    key("keyup", "ShiftLeft", False)  # Windows sends one release for both.
    player.tilts(1, 0)
    key("keydown", "ArrowRight", True)  # Sticky Keys: shifted, with no Shift key down.
    player.tilts(0.45, 0)
    key("keyup", "ArrowRight", False)
    player.page.keyboard.down("KeyQ")
    player.page.keyboard.down("ArrowLeft")
    player.tilts(-0.45, 0)
    player.page.keyboard.up("KeyQ")
    player.tilts(-1, 0)


def test_the_mouse_tilts_by_degrees_and_shakes_and_calls_meanwhile(visit):
    player = racing(visit)
    mouse, (x, y) = player.page.mouse, centre(player.page.locator("#boxes canvas"))
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 48, y)
    player.tilts(0.5, 0)
    mouse.move(x, y - 150)
    mouse.down(button="right")
    mouse.down(button="middle")
    wrong_call(player)
    player.until(lambda box: box.shake == 1 and box.tilt[1] < -0.95)
    for button in ("middle", "right", "left"):
        mouse.up(button=button)
    player.until(lambda box: box.tilt == (0, 0) and not box.shake)


def test_one_finger_tilts_by_degrees_while_others_shake_and_call(visit):
    player = racing(visit, has_touch=True, is_mobile=True)
    cdp = player.page.context.new_cdp_session(player.page)

    def touch(kind, *points):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    x, y = centre(player.page.locator("#boxes canvas"))
    thumb, shake, done = (x, y + 36), centre(player.button("Shake")), centre(player.button("Done!"))
    touch("touchStart", (x, y))
    touch("touchMove", thumb)
    player.tilts(0, 0.5)
    touch("touchStart", thumb, shake)
    touch("touchStart", thumb, shake, done)
    wrong_call(player)
    player.until(lambda box: box.shake == 1 and box.tilt[1] > 0.45)
    touch("touchEnd")
    player.until(lambda box: box.tilt == (0, 0) and not box.shake)


def test_the_dial_tilts_without_a_drag(visit):
    player = Table.open(visit, size={"width": 640, "height": 500})
    x, y = centre(player.page.locator(".dial.level"))
    player.page.mouse.move(x - 16, y)
    player.page.mouse.down()
    player.tilts(-0.5, 0)


@pytest.mark.slow
def test_two_keyboard_halves_and_a_gamepad_share_one_screen(visit):
    seats = [{"name": "Letters"}, {"name": "Arrows"}, {"name": "Pad"}]
    screen = Table.open(
        visit, script=GAMEPADS, size={"width": 1100, "height": 330}, table={"seats": seats, "start": True}
    )
    page = screen.page
    page.evaluate("plugIn(3)")
    expect(page.locator(".devices")).to_contain_text(["WASD", "Arrows", "Gamepad 1"])
    screen.reach("flip")
    page.locator("button.top-card").wait_for()
    press_when_live(page, "KeyE")
    screen.race()

    page.keyboard.down("KeyW")
    page.keyboard.down("ArrowRight")
    page.evaluate("pads[3].axes = [-0.575, 0]; pads[3].buttons[7].value = 0.6")
    screen.tilts(0, -1, seat=0)
    screen.tilts(1, 0, seat=1)
    screen.tilts(-0.5, 0, seat=2)
    assert [screen.box(seat).shake for seat in range(3)] == pytest.approx([0, 0, 0.6], abs=0.01)
    press(page, 3, 0)
    wrong_call(screen, seat=2)
    assert not any(seat["wrong"] for seat in screen.view["game"]["seats"][:2])
    page.evaluate("pads[3].axes = [1, 0]")
    page.wait_for_function("() => pads[3].rumbled")

    press(page, 3, 9)
    screen.button("Resume").wait_for()
    press_when_live(page, "Control")
    press(page, 3, 0)
    expect(screen.button("Resume")).to_be_hidden()
    page.evaluate("pads[3] = null")
    screen.tilts(0, 0, seat=2)
    screen.tilts(1, 0, seat=1)


def test_a_players_second_window_does_not_level_their_box(visit):
    player = Table.open(visit)
    television = Table(player.page.context.new_page())
    sent = []
    television.page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    television.page.goto(player.page.url + "?screen=big")
    television.box()
    player.page.keyboard.down("ArrowRight")
    first = television.until(lambda box: box.tilt == (1, 0)).input_number
    television.until(lambda box: box.input_number > first + 10)
    assert not [data for data in sent if isinstance(data, bytes)]
