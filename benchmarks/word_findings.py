"""Marks per 1,000 words of edited prose that no training saw, and the share of planted typing slips that are caught.

python benchmarks/word_findings.py DATA [tune|test]
"""

import random
import re
import string
import sys
from collections import Counter
from pathlib import Path

from lexassist import Assistant
from lexassist.engine.options import CheckOptions
from lexassist.engine.results import FindingKind
from lexassist.language.words.spelling import in_dictionary
from lexassist.text.edits import Edit, apply_edits
from lexassist.training.data.corpus import read_corpus

KINDS = (FindingKind.SPELLING, FindingKind.INCONSISTENT)
LONGEST = 30_000  # characters of each document, so that no novel outweighs the rest
SLIPS = 5  # in each document


def slip(word, chance):
    """The word with a letter dropped, doubled, swapped with the next or changed."""
    i = chance.randrange(1, len(word) - 1)
    middle = chance.choice([word[i + 1], word[i] * 2 + word[i + 1], word[i + 1] + word[i], None])
    return word[:i] + (middle or chance.choice(string.ascii_lowercase) + word[i + 1]) + word[i + 2 :]


def plant(text, chance):
    """The text with some slips that make no dictionary word, and each slip's word."""
    words = [match for match in re.finditer(r"(?<= )[a-z]{4,}(?=[ ,])", text) if in_dictionary(match[0])]
    slips = [(match, slip(match[0], chance)) for match in chance.sample(words, min(SLIPS, len(words)))]
    slips = [(match, wrong) for match, wrong in slips if not in_dictionary(wrong)]
    return apply_edits(text, [Edit(*m.span(), wrong) for m, wrong in slips]), {wrong: m[0] for m, wrong in slips}


def main(data, role="test"):
    assistant, chance, counts = Assistant("light"), random.Random(0), Counter()
    for document in read_corpus(Path(data)):
        if document.role == role:
            text = document.text[:LONGEST].rpartition(" ")[0]
            counts.update(
                finding.kind for finding in assistant.check(text, CheckOptions(kinds=frozenset(KINDS)), top=0)
            )
            spoiled, meant = plant(text, chance)
            found = assistant.check(spoiled, CheckOptions(kinds=frozenset(KINDS[:1])), top=1)
            firsts = {finding.word: [s.text for s in finding.suggestions] for finding in found if finding.word in meant}
            fixed = sum(first == [meant[word]] for word, first in firsts.items())
            counts.update(documents=1, words=len(text.split()), planted=len(meant), caught=len(firsts), fixed=fixed)
    print(f"{counts['documents']} documents, {counts['words']:,} words, at the normal level")
    for kind in KINDS:
        print(f"{kind:14}{counts[kind] * 1000 / counts['words']:.2f} marks per 1,000 words")
    planted = counts["planted"]
    print(
        f"{planted} planted slips: {counts['caught'] / planted:.0%} caught, {counts['fixed'] / planted:.0%} fixed first"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
