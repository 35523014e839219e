"""The Dvorak game's computer players: `levels` chooses, by a beam search in `planner` over `evaluation`."""
