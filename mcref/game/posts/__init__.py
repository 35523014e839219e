"""Games as people post them: who wrote each post, what it calls, and a whole thread judged as one game."""
