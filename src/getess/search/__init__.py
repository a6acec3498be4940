"""Full-text search over the pages of a store, and the search forms of other sites."""
