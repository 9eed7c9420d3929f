"""Tasks over several gaps: filling blanks, improving marked words, and search by meaning."""
