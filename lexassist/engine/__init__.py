"""The analysis of a document: lists of suggestions, findings and search. `assistant.py` is the entry point."""
