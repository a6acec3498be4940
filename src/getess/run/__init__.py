"""A run: from what the user named to sites, one site at a time, in one process or several."""
