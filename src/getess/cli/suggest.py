"""The command that suggests words for an ontology."""
