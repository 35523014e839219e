"""Speed and strength, each figure beside a baseline from the same run. docs/figures.md has the method."""
