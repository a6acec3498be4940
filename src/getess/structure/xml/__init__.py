"""XML documents as simple HTML: feeds, and any other data."""
