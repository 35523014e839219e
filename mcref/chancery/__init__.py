"""Chancery Lane. `mcref.variants.chancery` is its plugin.

`language` reads a sentence into a tree of `rules`. In a position a tree becomes a formula, under which `search` finds
moves by way of `routes`. `deadlock` says whether a rule is fair, and `play` runs the table.
"""
