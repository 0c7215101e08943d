"""What every game shares: stored values, rule packs, point pools and the game interface."""
