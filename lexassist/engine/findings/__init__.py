"""The kinds of finding, one a file. Where two mark the same word, the first listed wins."""

from lexassist.engine.findings import doubtful

DETECTORS = tuple(module.DETECTOR for module in (doubtful,))
STEERING_DETECTORS = tuple(detector for detector in DETECTORS if detector.steers)
