"""Deepwail in a terminal: one more client of the tables that the browser plays at."""
