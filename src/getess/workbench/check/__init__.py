"""Find what is wrong with a domain before a page is read."""
