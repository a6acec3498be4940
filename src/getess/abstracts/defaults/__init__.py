"""The defaults that a user gives for a site, in the columns of a list."""
