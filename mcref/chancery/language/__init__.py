"""Rules as people speak them. `speech` is the way in, and the grammar is in `wording`."""
