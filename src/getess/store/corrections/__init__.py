"""A user's corrections: how they are kept, and how every write lays them over what was read."""
