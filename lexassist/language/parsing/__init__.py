"""Tagging and parsing, and the constructions and phrases that are read from the parse."""
