"""Tagging, the lexicon, inflection, corpus counts and the encoders."""
