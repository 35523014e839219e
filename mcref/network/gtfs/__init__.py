"""Making a map from a GTFS feed. See docs/maps.md."""

from mcref.network.gtfs.importer import ImportedMap, import_gtfs

__all__ = ["ImportedMap", "import_gtfs"]
