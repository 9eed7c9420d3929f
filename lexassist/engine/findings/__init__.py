"""The kinds of finding, one a file. Where two rules detect the same word, the first in `RULES` wins."""

from lexassist.engine.findings import doubtful, glossary, inconsistent, plain, repeated, spelling, wordy

RULES = (spelling.RULE, glossary.RULE, inconsistent.RULE, wordy.RULE, *doubtful.RULES, repeated.RULE, plain.RULE)
