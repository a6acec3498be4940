"""Words that pages use and an ontology lacks."""
