"""What stands between a kind and the native engine: its encoding, and search, grades and hints built on that."""
