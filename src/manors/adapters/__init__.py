"""Each game, fitted to a table. Private."""
