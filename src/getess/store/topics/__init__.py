"""Topics in a store: trees, their models, the place and rank of each page, and what users say of them."""
