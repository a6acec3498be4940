"""Walk a site from its home page, led by the ontology."""
