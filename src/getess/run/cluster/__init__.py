"""The work on sites, done by the workers of a Dask cluster. They share no files with the client."""
