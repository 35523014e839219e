"""Route search and its explanation, for the zonal variant."""
