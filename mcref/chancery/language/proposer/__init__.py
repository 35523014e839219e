"""The proposer: guesses at a rule that the exact reader cannot read. `offers` is the way in."""
