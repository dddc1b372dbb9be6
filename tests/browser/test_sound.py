"""Nobody listens here: sounds are rendered to samples, and measured."""

import pytest
from playwright.sync_api import expect

from manors.adapters.shaky.plan import floor_plan
from manors.shaky.manor import Manor
from manors.shaky.rooms import FURNISHINGS, Floor

RENDER = """async () => {
  const { SOUNDS } = await import("/static/sound/sound.js");
  const { ROOM_SOUNDS } = await import("/static/shaky/room-sounds.js");
  const { KNOCKS, squeak } = await import("/static/shaky/box-sound.js");
  const note = { pitch: 430, length: 0.08, volume: 0.4 };
  const knocks = Object.entries(KNOCKS).map(([name, knock]) => [name, (out) => knock(out, note)]);
  const levels = {};
  for (const [name, sound] of [...Object.entries({ ...SOUNDS, ...ROOM_SOUNDS, squeak }), ...knocks]) {
    const context = new OfflineAudioContext(1, 22050 * 3.2, 22050);
    sound({ context, master: context.destination });
    const samples = (await context.startRendering()).getChannelData(0);
    const peak = (part) => part.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    levels[name] = [peak(samples), peak(samples.slice(-1000))];
  }
  return levels;
}"""

# Counts the notes that the page starts.
COUNT_NOTES = """
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (...when) { window.notes++; start.apply(this, when); };
"""
PLAY = "async () => { notes = 0; (await import('/static/sound/sound.js')).play('win'); return notes; }"


def wait_until_awake(page):
    page.evaluate("async () => { window.output = await import('/static/sound/output.js'); }")
    page.wait_for_function("() => output.speakers() !== null")


def test_every_sound_can_be_heard_does_not_clip_and_ends(visit):
    levels = visit("/join").evaluate(RENDER)
    assert {"flip", "wail", "win", "calm", "wrong", "tick", "shake", *FURNISHINGS, *Floor} <= set(levels)
    assert {
        name: level for name, level in levels.items() if not (0.03 < level[0] < 1 and level[1] < 1e-3)
    } == {}


def test_the_switch_mutes_and_is_remembered(visit):
    page = visit("/join", script=COUNT_NOTES)
    page.locator("h1").click()
    wait_until_awake(page)
    assert page.evaluate(PLAY) > 0
    page.locator("#mute").click()
    assert page.evaluate(PLAY) == 0

    page.goto("/records")
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")
    page.locator("h1").click()
    assert page.evaluate(PLAY) == 0
    page.locator("#mute").click()
    wait_until_awake(page)
    assert page.evaluate(PLAY) > 0


def test_a_tap_brings_sound_back_after_the_phone_has_stopped_it(visit):
    page = visit("/join", script=COUNT_NOTES)
    page.locator("h1").click()
    wait_until_awake(page)
    page.evaluate("() => output.speakers().context.suspend()")
    assert page.evaluate(PLAY) == 0
    page.locator("h1").click()
    wait_until_awake(page)
    assert page.evaluate(PLAY) > 0


def test_the_switch_works_where_storage_is_blocked(visit):
    blocked = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"
    page = visit("/join", script=blocked)
    page.locator("#mute").click()
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")


def test_knocks_follow_collisions_and_nothing_else_and_tell_what_was_hit(visit):
    page = visit("/join")

    def hardest_knock(xs):
        return page.evaluate(
            """async (xs) => {
              const plan = await (await fetch("/api/shaky/plan")).json();
              const sound = (await import("/static/shaky/box-sound.js")).createBoxSound(plan);
              return Math.max(...xs.map((x) => sound.follow([{ kind: "chest", x, y: 30 }])));
            }""",
            xs,
        )

    assert hardest_knock([0, 3, 6, 9, 9]) == pytest.approx(0.5)
    assert hardest_knock([0, 5, 10, 15, 13]) == 1
    assert hardest_knock([0, 1, 3, 6, 10]) == 0, "gathering speed"
    assert hardest_knock([0, 1.2, 2.1, 2.7, 3, 3]) == 0, "sliding to a stop"
    assert hardest_knock([0, 0, 90, 90]) == 0, "a box laid out afresh"

    rooms = [["Kitchen", "Library", "Gallery"], ["Cellar", "Attic", "Armoury"], ["Nursery", "Ballroom", ""]]
    walls = {"shut": [["Cellar", "Attic"]], "mousehole": [["Library", "Attic"]]}
    manor = Manor("Lodge", rooms, ice=["Kitchen"], rug=["Library"], pillar=["Gallery"], **walls)
    struck, squeaks = page.evaluate(
        """async (plan) => {
          const { struckAt, passesMousehole } = await import("/static/shaky/box-sound.js");
          const at = ([x, y]) => ({ kind: "chest", x, y });
          return [
            [[10, 10], [100, 10], [182, 25], [210, 10], [66, 110], [10, 110], [182, 138]]
              .map((point) => struckAt(plan, at(point))),
            [110, 182].map((x) => passesMousehole(plan, at([x, 72]), at([x, 76]))),
          ];
        }""",
        floor_plan(manor),
    )
    assert struck == ["ice", "rug", "pillar", "plain", "masonry", "plain", "masonry"]
    assert squeaks == [True, False]
