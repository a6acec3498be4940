"""Topics learned from examples: classifier, link analysis and clustering."""
