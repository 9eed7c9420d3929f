"""The published measures of lexical substitution, in percent."""

from collections.abc import Mapping, Sequence

from lexassist.evaluation.table import Row, percent

# An item's labels by lemma, and the lemmas that a system ranked for it.
Answer = tuple[Mapping[str, float], Sequence[str]]


def _normalised(answers: Sequence[Answer]) -> list[tuple[dict[str, float], list[str]]]:
    """Merge spellings that differ in hyphens or case, and keep the first ten distinct lemmas."""
    cleaned = []
    for labels, lemmas in answers:
        merged: dict[str, float] = {}
        for word, label in labels.items():
            merged[_spelling(word)] = merged.get(_spelling(word), 0) + label
        cleaned.append((merged, [*dict.fromkeys(map(_spelling, lemmas))][:10]))
    return cleaned


def _spelling(word: str) -> str:
    return word.lower().replace("-", " ").strip()


def semeval_scores(answers: Sequence[Answer]) -> Row:
    """`best` and `oot` are the share of the votes that the first word, and the first ten, received."""
    shares = [[votes.get(word, 0) / sum(votes.values()) for word in words] for votes, words in _normalised(answers)]
    return {
        "best": percent([sum(own[:1]) for own in shares]),
        "P@1": percent([any(own[:1]) for own in shares]),
        "oot": percent([sum(own) for own in shares]),
    }


def swords_scores(answers: Sequence[Answer]) -> Row:
    """Strict F at ten, and how many of the first three were judged and how many of those nobody accepted."""
    cleaned, row = _normalised(answers), Row()
    offered = sum(len(words) for _, words in cleaned)
    for name, least in {"acceptable": 0.5001, "conceivable": 0.1}.items():
        right = sum(approval.get(word, 0) >= least for approval, words in cleaned for word in words)
        wanted = sum(min(10, sum(share >= least for share in approval.values())) for approval, _ in cleaned)
        row[name] = round(200 * right / (offered + wanted), 2)
    judged = [approval[word] for approval, words in cleaned for word in words[:3] if word in approval]
    return row | {
        "rejected in 3": percent([share == 0 for share in judged]),
        "judged in 3": round(100 * len(judged) / (3 * len(cleaned)), 2),
    }
