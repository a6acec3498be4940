"""Hidden-web sources: the search forms of stored sites, and what they answer."""
