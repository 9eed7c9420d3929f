"""One word's reasons less another's. Scores are sums, so the differences add up to the gap between the two."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from lexassist.engine.results import Reason, Suggestion


@dataclass(frozen=True)
class Difference:
    """`amount` is positive if the reason favours the word. `rival` is set only in a comparison with a single word."""

    name: str
    amount: float
    own: Reason | None
    rival: Reason | None


def compare(word: Suggestion, rivals: Sequence[Suggestion]) -> list[Difference]:
    """Against the rivals' average, the most decisive first."""
    own = {reason.name: reason for reason in word.reasons}
    single = {reason.name: reason for reason in rivals[0].reasons} if len(rivals) == 1 else {}
    amounts: dict[str, float] = defaultdict(float)
    for reason in word.reasons:
        amounts[reason.name] += reason.contribution
    for rival in rivals:
        for reason in rival.reasons:
            amounts[reason.name] -= reason.contribution / len(rivals)
    differences = (Difference(name, amount, own.get(name), single.get(name)) for name, amount in amounts.items())
    return sorted(differences, key=lambda difference: -abs(difference.amount))
