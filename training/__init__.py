"""The proposer's data, and the script that fits its weights. docs/phrasebook.md describes both."""
