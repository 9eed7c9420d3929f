"""The data built from the reference corpus and the labelled sets: counts, vectors and votes."""
