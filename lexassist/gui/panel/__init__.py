"""The side panel: one word and its alternatives, and the overview of all marks."""
