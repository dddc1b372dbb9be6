"""Routes of A Night in Deepwail Manor."""
