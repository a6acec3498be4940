"""Files, folders and archives to pages."""
