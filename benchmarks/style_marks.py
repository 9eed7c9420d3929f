"""Marks of each kind per 1,000 words of edited prose that no training saw, at the normal level.

python benchmarks/style_marks.py DATA [MODEL] [--list]
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from lexassist import Assistant, FindingKind
from lexassist.training.data.corpus import read_corpus

DOCUMENTS, LONGEST = 3, 6500  # of each source, and the characters of each


def main(data, model="light", *, listed=False):
    assistant, by_source = Assistant(model), defaultdict(list)
    for document in read_corpus(Path(data), "test"):
        if len(document.text) > LONGEST:
            by_source[document.genre].append(document.text[:LONGEST].rpartition(". ")[0] + ".")
    rows = defaultdict(Counter)
    for source, texts in by_source.items():
        for text in texts[:DOCUMENTS]:
            findings = assistant.check(text, top=0)
            for row in (source, "all"):
                rows[row].update([finding.kind for finding in findings], words=len(text.split()), all=len(findings))
            for finding in findings if listed else ():
                around = " ".join(text[max(finding.start - 40, 0) : finding.end + 30].split())
                print(f"{source}, {finding.kind}: {finding.word} | {around}")
    for source, counts in sorted(rows.items()):
        rates = (
            f"{kind} {1000 * counts[kind] / counts['words']:.1f}" for kind in ["all", *FindingKind] if counts[kind]
        )
        print(f"{source}, {counts['words']:,} words: {', '.join(rates)}")


if __name__ == "__main__":
    main(*(argument for argument in sys.argv[1:] if argument != "--list"), listed="--list" in sys.argv)
