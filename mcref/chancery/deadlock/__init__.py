"""Whether a rule is fair: what it forbids, and whether it deadlocks anyone."""
