"""The features of the lexical-choice model. A new family is a file here and an entry in `FAMILIES`."""

from lexassist.engine.fit.features import collocation, document, frequency, grammar, neighbours, phrases, preference

FAMILIES = tuple(
    module.FAMILY for module in (frequency, preference, neighbours, phrases, collocation, grammar, document)
)
