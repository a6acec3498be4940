"""Compare the rows of views with a user's labels."""
