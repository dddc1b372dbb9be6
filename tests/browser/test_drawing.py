"""The box and the cards, drawn on a bare page and checked by their pixels."""

import itertools
import json
import math

import pytest

from manors.adapters.shaky.plan import plan_view
from manors.shaky.built_in import built_in_manor
from manors.shaky.manor import Manor
from manors.shaky.objects import FULL_SET, SHAPES, Kind
from manors.shaky.plan import ROOMS
from manors.shaky.rooms import FURNISHINGS
from tests.support.browser import assert_accessible

# At three pixels to the millimetre. `pixels` gives the canvas's RGBA after a drawing.
WORKBENCH = """async () => {
  const draw = "/static/shaky/draw/";
  for (const name of ["box", "cards", "marks", "objects", "picture", "pieces", "plan-picture"]) {
    Object.assign(window, await import(`${draw}${name}.js`));
  }
  window.plan = await (await fetch("/api/shaky/plan")).json();
  window.canvas = document.createElement("canvas");
  Object.assign(canvas.style, { width: `${456 * boxAspect(plan)}px`, height: "456px" });
  document.querySelector("main").append(canvas);
  window.box = createBoxView(canvas, plan);
  await document.fonts.ready;
  await new Promise((sized) => new ResizeObserver(sized).observe(canvas));
  window.pixels = (scene) => {
    box.draw({ objects: [], ...scene });
    return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  };
  // How many pixels two scenes differ in, and the middle of those, from the canvas's centre.
  window.difference = (first, second) => {
    const [a, b] = [pixels(first), pixels(second)];
    let [count, x, y] = [0, 0, 0];
    for (let at = 0; at < a.length / 4; at++) {
      if ([0, 1, 2].every((part) => Math.abs(a[4 * at + part] - b[4 * at + part]) < 12)) continue;
      [count, x, y] = [count + 1, x + (at % canvas.width), y + Math.floor(at / canvas.width)];
    }
    return { count, x: x / count - canvas.width / 2, y: y / count - canvas.height / 2 };
  };
}"""

# How far the paint reaches in each of 24 directions, in millimetres.
REACH = """([kind, stride]) => {
  const pen = offscreen(400, 400);
  paint(pen, [placed(200, 200, piecePicture(plan, kind, { stride }), 10)]);
  const { data } = pen.getImageData(0, 0, 400, 400);
  const painted = [];
  for (let at = 0; at < 160000; at++) {
    if (data[4 * at + 3] > 127) painted.push([(at % 400) - 199.5, Math.floor(at / 400) - 199.5]);
  }
  return Array.from({ length: 24 }, (_, step) => {
    const [cos, sin] = [Math.cos((step * Math.PI) / 12), Math.sin((step * Math.PI) / 12)];
    return painted.reduce((most, [x, y]) => Math.max(most, x * cos + y * sin), 0) / 10;
  });
}"""

# For each look of each plan, its pixels in grey, two millimetres apart.
GREYS = """async (plans) => {
  async function boxOf(plan, distant) {
    const canvas = document.createElement("canvas");
    Object.assign(canvas.style, { width: `${300 * boxAspect(plan, distant)}px`, height: "300px" });
    document.body.append(canvas);
    createBoxView(canvas, plan, { distant }).draw({ objects: [] });
    await new Promise((sized) => new ResizeObserver(sized).observe(canvas));
    return canvas;
  }
  async function pictureOf(plan) {
    const picture = planPicture(plan);
    for (const side of ["width", "height"]) picture.setAttribute(side, plan[side]);
    const image = new Image();
    const text = new XMLSerializer().serializeToString(picture);
    image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
    await image.decode();
    return image;
  }
  function greys(image) {
    const pen = offscreen(110, 74);
    pen.drawImage(image, 0, 0, 110, 74);
    const { data } = pen.getImageData(0, 0, 110, 74);
    const grey = (at) => Math.round(0.3 * data[at] + 0.6 * data[at + 1] + 0.1 * data[at + 2]);
    return Array.from({ length: 110 * 74 }, (_, pixel) => grey(4 * pixel));
  }
  const looks = [(plan) => boxOf(plan, false), (plan) => boxOf(plan, true), pictureOf];
  const drawn = await Promise.all(looks.map((look) => Promise.all(plans.map(look))));
  return JSON.stringify(drawn.map((images) => images.map(greys)));
}"""


def pose(kind, room, dx=0, dy=0):
    x, y = ROOMS[room].centre
    return {"kind": kind, "x": x + dx, "y": y + dy, "angle": 0}


@pytest.fixture
def bench(visit):
    page = visit("/join")
    page.evaluate(WORKBENCH)
    return page


def difference(page, first, second):
    return page.evaluate("([first, second]) => difference(first, second)", [first, second])


def test_each_object_is_drawn_to_its_physical_outline(bench):
    for kind, stride in itertools.product(Kind, (0, 2, 4)):
        shape = SHAPES[kind]
        for step, drawn in enumerate(bench.evaluate(REACH, [kind, stride])):
            cos, sin = math.cos(step * math.pi / 12), math.sin(step * math.pi / 12)
            solid = max(x * cos + y * sin for x, y in shape.points) + shape.radius
            taper = 2 if kind is Kind.SNAKE else 1.2
            assert -taper < drawn - solid < 0.6, (kind, stride, step * 15)


def test_an_object_is_drawn_where_it_is_at_every_turn(bench):
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    for turn, corner in enumerate(corners):
        seen = difference(bench, {"turn": turn}, {"turn": turn, "objects": [pose("chest", 0)]})
        assert (math.copysign(1, seen["x"]), math.copysign(1, seen["y"])) == corner
        across, down = sorted([abs(seen["x"]), abs(seen["y"])])
        assert down / across == pytest.approx(3, abs=0.25)  # A room and a half, by half a room.


def test_every_room_differs_without_its_colour_or_its_name(bench):
    rooms = plan_view(built_in_manor("maze"))["rooms"]
    floors = bench.evaluate(
        """async (rooms) => {
          const { floorPicture, furniturePicture } = await import("/static/shaky/draw/rooms.js");
          return [floorPicture, furniturePicture].flatMap((picture) => rooms.map((room) => {
            const pen = offscreen(64, 64);
            paint(pen, picture({ ...room, colour: "#808080", floor: "plain" }));
            return pen.canvas.toDataURL();
          }));
        }""",
        rooms,
    )
    assert len(set(floors)) == 2 * len(FURNISHINGS)


def test_each_feature_of_a_manor_shows_without_colour_near_and_far_and_in_a_picture(bench):
    rooms, pair = (
        [["Kitchen", "Library", "Gallery"], ["Cellar", "Attic", "Armoury"]],
        [["Kitchen", "Library"]],
    )
    features = [
        {},
        {"shut": pair},
        {"mousehole": pair},
        *({key: ["Attic"]} for key in ("ice", "rug", "pillar")),
    ]
    manors = [Manor("Lodge", rooms, **each) for each in features] + [
        Manor("Lodge", [rooms[0], [*rooms[1][:2], ""]])
    ]
    looks = json.loads(bench.evaluate(GREYS, [plan_view(manor) for manor in manors]))
    for look in looks:
        for one, other in itertools.combinations(look, 2):
            assert sum(abs(a - b) > 12 for a, b in zip(one, other, strict=True)) >= 12


def test_objects_are_larger_in_a_distant_box_but_not_the_snakes_by_much(bench):
    meeple, chest, snake = bench.evaluate(
        """async (poses) => {
          box.dispose();
          const near = canvas;
          window.canvas = document.createElement("canvas");
          Object.assign(canvas.style, { width: `${plan.width * 3}px`, height: `${plan.height * 3}px` });
          near.replaceWith(canvas);
          window.box = createBoxView(canvas, plan, { distant: true });
          await new Promise((sized) => new ResizeObserver(sized).observe(canvas));
          return poses.map((pose) => {
            const [a, b] = [pixels({}), pixels({ objects: [pose] })];
            const columns = new Set();
            for (let at = 0; at < a.length; at += 4) {
              if (b[at] - a[at] > 40) columns.add((at / 4) % canvas.width);
            }
            return columns.size / 3;
          });
        }""",
        [pose(kind, 6) for kind in ("meeple", "chest", "snake")],
    )
    assert meeple > 1.25 * SHAPES[Kind.MEEPLE].size[0]
    assert chest > 1.4 * SHAPES[Kind.CHEST].size[0]
    assert 0 < snake - SHAPES[Kind.SNAKE].size[0] < 7


def test_the_box_leans_downhill_and_its_walls_and_shadows_move(bench):
    assert difference(bench, {}, {"tilt": {"x": 1, "y": 0}})["count"] > 20_000
    # The right edge goes down: it is further from the eye.
    depth = "() => new DOMMatrix(canvas.style.transform).transformPoint({ x: 100, y: 0 }).z"
    assert bench.evaluate(depth) < -5


def test_reduced_motion_keeps_the_box_still(bench):
    bench.emulate_media(reduced_motion="reduce")
    bench.evaluate("() => box.draw({ objects: [], tilt: { x: 1, y: 0 }, shaking: true })")
    assert bench.evaluate("() => canvas.style.transform") == ""


def test_the_wanted_room_and_each_kind_of_mark_show_where_they_belong(bench):
    moved = difference(bench, {"room": 0}, {"room": 4})
    assert moved["x"] < -200  # Only the left column changes.
    scene = {"room": 0, "objects": [pose("chest", 3), pose("ghost", 0)]}
    assert difference(bench, scene, scene | {"wanted": ["chest"]})["x"] > 200
    assert difference(bench, scene, scene | {"wrong": {"missing": ["chest"], "strays": []}})["x"] > 200
    assert difference(bench, scene, scene | {"wrong": {"missing": [], "strays": ["ghost"]}})["x"] < -200
    assert difference(bench, scene, scene | {"ghost": [pose("snake", 7)]})["y"] > 50


def test_marks_go_to_the_objects_that_matter(bench):
    objects = [pose("chest", 7), pose("chest", 0), pose("chest", 1), pose("eye", 2), pose("eye", 0, 9)]
    x, y = ROOMS[0].centre
    wanted, wrong = bench.evaluate(
        """([objects, room]) => [
          wantedMarks(objects, room, ["chest", "chest"]),
          wrongMarks(objects, room, { missing: ["chest"], strays: ["eye"] }, plan.kinds),
        ]""",
        [objects, {"x": x, "y": y, "size": 64}],
    )
    assert wanted == [[1, "wanted"], [2, "wanted"]]
    assert wrong == [[4, "stray"], [2, "missing"]]


def test_an_eye_rolls_the_way_it_goes_and_looks_up_at_rest(bench):
    rolled, rested = bench.evaluate(
        """() => {
          const to = { kind: "eye", x: Math.PI, y: 0 };
          let gait = advance(advance(undefined, { x: 0, y: 0 }, 6), to, 6);
          const rolled = gait.gaze;
          for (let frame = 0; frame < 60; frame++) gait = advance(gait, to, 6);
          return [rolled, gait.gaze];
        }"""
    )
    assert rolled == pytest.approx({"x": 0.5, "y": 0, "z": math.sqrt(3) / 2})
    assert rested == {"x": 0, "y": 0, "z": 1}


def test_a_box_at_rest_is_not_drawn_again(bench):
    copies = bench.evaluate(
        """(objects) => [1, 2, 3].map(() => {
          let copies = 0;
          canvas.getContext("2d").drawImage = () => copies++;
          box.draw({ objects, room: 2 });
          return copies;
        })""",
        [pose(kind, number % 8) for number, kind in enumerate(FULL_SET)],
    )
    assert copies[0] > len(FULL_SET)
    assert copies[1:] == [0, 0]


def test_cards_say_what_they_show(bench):
    bench.evaluate(
        """() => canvas.replaceWith(
          roomFace(plan, 3), objectsFace(plan, ["chest", "eye", "meeple", "chest"]),
          objectIcon(plan, "snake"),
        )"""
    )
    for name in ("Conservatory", "the meeple, an eye and two chests", "snake"):
        assert bench.get_by_role("img", name=name, exact=True).count() == 1
    assert_accessible(bench)
