"""Reading the training data, and drawing examples from it."""
