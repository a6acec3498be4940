"""Mentions to abstracts: partition, read, resolve and merge."""
