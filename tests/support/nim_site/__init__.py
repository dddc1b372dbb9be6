"""Nim's part of the site. No file of the product knows of it."""

from pathlib import Path

from manors.web.pages import GamePages

HERE = Path(__file__).parent


def count_wins(store, player_id):
    return len(store.records.recent(player_id, "nim")) or None


NIM = GamePages(
    name="nim",
    title="Nim",
    short_title="Nim",
    records_summary=count_wins,
    template_folder=HERE / "templates",
    static_folders={"nim": HERE / "static"},
)
