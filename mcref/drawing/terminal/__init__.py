"""The diagram in character cells. Nothing here imports NumPy or Shapely, since a prompt is waiting."""
