"""Plain questions, read with the ontology and answered by SPARQL."""
