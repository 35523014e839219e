"""The quiz on the zonal rules: questions drawn from a map, marked by the referee, and remembered."""
