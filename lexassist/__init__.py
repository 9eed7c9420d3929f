"""LexAssist: alternatives for a word, ranked for its sentence and document, offline."""

__version__ = "0.1.0"
