"""A store in a SPARQL 1.1 service. It holds the RDF; pages and the state of crawls stay in a local folder."""
