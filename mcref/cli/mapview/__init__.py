"""The map on the screen: in a pane under the prompt, or by itself."""
