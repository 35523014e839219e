"""Legal moves under a set of rule trees."""
