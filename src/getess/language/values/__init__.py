"""Kinds of value: what a grammar matches, checked and put into one spelling."""
