"""Fetch pages from the web, politely and within limits."""
