"""The kinds of finding, one a file. Where two rules detect the same word, the first in `RULES` wins."""

from lexassist.engine.findings import doubtful, glossary, inconsistent, plain, repeated, spelling, wordy

RULES = tuple(module.RULE for module in (spelling, glossary, inconsistent, doubtful, wordy, repeated, plain))
