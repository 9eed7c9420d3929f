"""The metrics and tables of `lexassist evaluate`."""
