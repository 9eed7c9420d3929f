"""The kinds of finding, one a file. Where two mark the same word, the first listed wins."""

from lexassist.engine.findings import doubtful, glossary, inconsistent, plain, repeated, spelling

DETECTORS = tuple(module.DETECTOR for module in (spelling, glossary, inconsistent, doubtful, repeated, plain))
STEERING_DETECTORS = tuple(detector for detector in DETECTORS if detector.steers)
