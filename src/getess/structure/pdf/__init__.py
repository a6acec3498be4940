"""PDF documents as simple HTML: placed words, then their layout, then markup."""
