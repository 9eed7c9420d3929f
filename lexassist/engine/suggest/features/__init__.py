"""The features of the substitution model, one family a file."""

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
    thesaurus,
    tryout,
)

FAMILIES = tuple(
    module.FAMILY
    for module in (
        dictionary,
        thesaurus,
        similarity,
        tryout,
        agreement,
        people,
        prediction,
        fit,
        phrasing,
        document,
        shape,
    )
)
