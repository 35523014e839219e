"""The rule tree. Each class is one kind of condition: its fields, its meaning, and how the referee says it back."""
