"""The features of the substitution model. A new family is a file here and an entry in `FAMILIES`."""

from lexassist.engine.suggest.features import (
    agreement,
    dictionary,
    document,
    fit,
    people,
    phrasing,
    prediction,
    shape,
    similarity,
    substituter,
    thesaurus,
)

_MODULES = dictionary, thesaurus, similarity, substituter, agreement, people, prediction, fit, phrasing, document, shape
FAMILIES = tuple(module.FAMILY for module in _MODULES)
