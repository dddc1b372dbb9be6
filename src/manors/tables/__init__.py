"""Seats, join codes and the clock. Runs any game, and knows no rules. Private."""
