"""The click commands and the prompt. The only place that prints or asks."""
