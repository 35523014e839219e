"""Computer players. Each sees only its own view, and acts through the same calls as a person."""
