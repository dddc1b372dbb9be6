import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits

CHARTS = """async () => {
  Object.assign(window, await import("/static/charts.js"));
  await new Promise((loaded) => {
    const sheet = document.querySelector("link[href$='charts.css']");
    if (sheet.sheet) loaded();
    sheet.addEventListener("load", loaded);
  });
  window.show = (...charts) => document.querySelector("main").append(...charts);
}"""


@pytest.fixture
def page(visit):
    page = visit("/join", PHONE)
    page.evaluate(CHARTS)
    return page


def test_each_kind_of_chart_is_accessible_and_gives_its_numbers_as_text(page):
    page.evaluate(
        """() => show(
          lineChart({ title: "Line", xLabel: "Move", series: [
            { name: "Luck", points: [{ x: 1, y: -2.5, label: "<b>Start" }, { x: 2, y: 40, mark: "bad" }] },
            { name: "Perfect", points: [{ x: 2, y: 41 }] },
          ] }),
          barChart({ title: "Bars", bars: [
            { label: "W".repeat(60), value: 4 }, { label: "Half", value: 2 },
          ] }),
          shareChart({ title: "Shares", parts: ["Low", "High"], rows: [{ label: "Mabel", values: [1, 3] }] }),
        )"""
    )
    for summary in page.locator(".chart summary").all():
        summary.click()
    cells = {
        "Line": ["1. <b>Start", "-2.5", "", "2", "40", "41"],
        "Bars": ["W" * 60, "4", "Half", "2"],
        "Shares": ["Mabel", "25%", "75%"],
    }
    for name, texts in cells.items():
        expect(page.get_by_role("table", name=name).locator("tbody :is(th, td)")).to_have_text(texts)
    whole, half = (bar.bounding_box()["width"] for bar in page.locator(".chart-bars rect").all())
    assert half == pytest.approx(whole / 2, abs=1)
    assert_accessible(page)
    assert_fits(page)


def test_no_points_one_point_and_a_flat_line_can_all_be_drawn(page):
    drawn = page.evaluate(
        """() => [[], [0], [5, 5, 5]].map((ys) => {
          const points = ys.map((y, x) => ({ x, y }));
          return lineChart({ title: "Line", xLabel: "Game", series: [{ name: "Lost", points }] }).outerHTML;
        })"""
    )
    assert [chart.count("<circle") for chart in drawn] == [0, 1, 3]
    assert not any("NaN" in chart or "Infinity" in chart for chart in drawn)


def test_a_tap_selects_the_nearest_point(page):
    page.evaluate(
        """() => show(lineChart({
          title: "Line", xLabel: "Move", onSelect: (point, index) => { window.chosen = index; },
          series: [{ name: "Expected", points: [0, 1, 2, 3, 4].map((x) => ({ x, y: x * x })) }],
        }))"""
    )
    plot = page.locator(".chart-plot")
    plot.scroll_into_view_if_needed()
    dot = page.locator(".chart-dot").nth(3).bounding_box()
    page.mouse.click(dot["x"] - 10, dot["y"] + 20)
    assert page.evaluate("() => chosen") == 3


def test_an_axis_has_round_steps_that_span_its_values(page):
    axes = page.evaluate("() => [ticks(0, 19.9), ticks(-0.25, 0.3), ticks(41, 47)]")
    assert axes == [[0, 5, 10, 15, 20], [-0.4, -0.2, 0, 0.2, 0.4], [40, 42, 44, 46, 48]]
