"""Abstracts, views and query results in every output format."""
