"""The machinery of Chancery Lane.

`english` reads a sentence into a `tree`. Given a position, a tree becomes a formula that `routes` can search under.
`proofs` says whether a rule is fair, and `rounds` runs the table.
"""
