"""The focused crawl: across hosts, along the links of the pages that a classifier accepts."""
