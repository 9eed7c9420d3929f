"""How other editors should class a finding. A kind that is not listed here counts as an error."""

from lexassist.engine.results import FindingKind

_STYLE = {"glossary", "inconsistent", "repeated", "plain", "wordy"}


def is_style(kind: FindingKind) -> bool:
    """Whether the words are correct English as they stand."""
    return kind in _STYLE
