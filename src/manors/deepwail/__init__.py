"""A Night in Deepwail Manor."""
