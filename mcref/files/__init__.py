"""Reading and writing files. Knows nothing of maps or games."""
