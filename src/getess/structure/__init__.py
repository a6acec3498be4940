"""A page to a document: lines, links, tables and embedded markup."""
