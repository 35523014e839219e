"""The board as a picture and as rows of text. Knows no variant, and prints nothing. See docs/board.md."""
