"""Fitting a candidate into the grammar around a gap. `replacement.py` calls one module for each word class."""
