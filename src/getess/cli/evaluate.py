"""The command that compares facts with labels."""
