"""The server. Private."""
