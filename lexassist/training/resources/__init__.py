"""Building the files in `resources/`."""
