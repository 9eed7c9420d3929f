"""What the converter and the runner agree on about a converted encoder."""

REPORTED_LAYERS = (3, 6, 9, 12)
