"""Fitting a candidate into the grammar round a gap. Each word class has a module."""
