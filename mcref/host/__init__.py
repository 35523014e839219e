"""A game served over SSH. Like `cli`, this reads lines and shows replies, and decides nothing about the game."""
