"""The knowledge engineer's tools: start, check, explain, suggest and evaluate a domain."""
