"""Sites and query results in the formats that people and programs read."""
