"""getess turns websites into a knowledge base."""
