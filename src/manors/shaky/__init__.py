"""Shaky Manor."""
