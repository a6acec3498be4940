"""The command that explains facts."""
