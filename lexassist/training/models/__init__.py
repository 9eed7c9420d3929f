"""Fitting the files in `models/`."""
