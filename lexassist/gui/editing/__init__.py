"""The text being edited: offsets, undo, and spans that follow edits."""
