"""Candidates, features, the max-ent chooser, findings and the public `Assistant`."""
