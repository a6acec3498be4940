"""Ontologies and grammars: found, loaded, checked and compiled."""
