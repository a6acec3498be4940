"""A package, so that the browser ends with these tests: while it runs, `asyncio.run` does not."""
