"""A document to mentions: concepts, labels, values and phrases."""
