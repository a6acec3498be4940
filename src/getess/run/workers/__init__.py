"""Processes that read sites, and that can be ended when a page hangs."""
