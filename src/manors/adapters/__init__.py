"""Each game, fitted to a table. Private."""

from manors.tables.adapter import Adapters


def all_adapters() -> Adapters:
    # Imported here, so that the terminal's card game loads no physics.
    from manors.adapters.deepwail import Deepwail
    from manors.adapters.shaky import Shaky

    return {game.name: game for game in (Shaky(), Deepwail())}
