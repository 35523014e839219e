"""Playing at a prompt, or from piped lines."""
