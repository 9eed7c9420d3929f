"""A folder, or a LaTeX file with all that it includes, as one work."""
