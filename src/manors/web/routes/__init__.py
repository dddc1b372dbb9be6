"""Routes that serve every game."""
