"""The HTTP front: the SPARQL endpoint, the JSON routes and the web page."""
