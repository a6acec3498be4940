"""Why this fact, and why not that one: the engine's trace of one site, put into words."""
