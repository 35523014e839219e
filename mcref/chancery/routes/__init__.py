"""Exact route search under any set of formulas. Knows neither English nor the rule tree."""
