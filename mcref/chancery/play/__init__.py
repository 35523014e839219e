"""The table: chips, veto rounds and votes."""
