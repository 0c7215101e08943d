"""The games' rules, a package each: pure functions over immutable values."""
