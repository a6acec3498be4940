"""What people say about the facts: doubts, corrections and missed labels."""
