"""Chancery Lane's computer players. `levels` makes each choice."""
