"""Abstracts as RDF: the embedded store, queries and views."""
