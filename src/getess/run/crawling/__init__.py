"""Crawl into a store, and keep it current."""
