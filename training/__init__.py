"""The proposer's data, and the script that fits its weights. docs/architecture.md describes both."""
