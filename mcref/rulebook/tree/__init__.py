"""The rule tree. Each class is one kind of condition: its fields, its meaning, and how the referee says it back."""

from mcref.rulebook.tree import acts, amounts, legs, logic, names, places, situation  # noqa: F401 (each registers itself)
from mcref.rulebook.tree.base import TREE_VERSION, Condition, Node, Test, from_json, to_json
from mcref.rulebook.tree.saying import reading

__all__ = ["TREE_VERSION", "Condition", "Node", "Test", "from_json", "reading", "to_json"]
