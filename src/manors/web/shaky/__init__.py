"""Routes of Shaky Manor."""
