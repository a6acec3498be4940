"""Readers: each turns one way of saying something into claims."""
