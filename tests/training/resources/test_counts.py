import random
from collections import Counter

import numpy as np
import pytest

from lexassist.language.corpus.counts import read_counts
from lexassist.language.parsing.tokens import Sentence, Token
from lexassist.training.data.choice_tasks import draw_task, synonym_set
from lexassist.training.data.documents import Documents
from lexassist.training.models.lexical_choice import examples_by_fold
from lexassist.training.resources.counts import MINIMUMS, NGRAM_MINIMUMS, FoldCounts


def sentence_of(words):
    return Sentence(" ".join(words), 0, tuple(Token(word, 0, word, "NN", "dep", 0) for word in words))


def test_ngram_counts_of_any_folds_equal_a_plain_count(tmp_path):
    draw = random.Random(0)
    texts = [[draw.choices(["ant", "bee", "cow"], k=draw.randint(1, 9)) for _ in range(9)] for _ in range(4)]
    documents = Documents.of([map(sentence_of, text) for text in texts])
    fold_counts = FoldCounts(documents.text, documents.per_token(np.arange(4)))
    fold_counts.counts([0, 2, 3]).save(tmp_path / "counts.npz")
    counts = read_counts(tmp_path / "counts.npz")

    def ngrams(texts):
        runs = (words[i:j] for text in texts for words in text for j in range(len(words) + 1) for i in range(j))
        return Counter(" ".join(run) for run in runs if len(run) <= 6)

    expected = ngrams([texts[0], *texts[2:]])
    for phrase in ngrams(texts):
        kept = expected[phrase] >= NGRAM_MINIMUMS[f"{len(phrase.split())}-grams"]
        assert counts.phrase(phrase) == pytest.approx(expected[phrase] * kept, rel=0.04)


def test_a_training_gap_is_not_in_its_own_counts():
    documents = Documents.of([[sentence_of([word] * 3)] for word in ("car", "house", "error")])
    folds = documents.per_token(np.arange(3))
    fold_counts = FoldCounts(documents.text, folds, MINIMUMS)
    task = draw_task(documents, synonym_set, documents.text.tag > 0, 100, seed=0)
    assert task.batch(fold_counts.counts(range(3))).lemma_counts[0].max() == 3
    for examples in examples_by_fold([task], folds, range(3), fold_counts.counts):
        unseen = next(f for f in examples.features if f.name == "unseen as this part of speech")
        assert unseen.values[examples.written].tolist() == [1, 1, 1]


def test_cutting_and_selecting_keep_whole_sentences():
    documents = Documents.of([[sentence_of([word] * 3)] * 4 for word in ("ant", "bee")])
    passages = documents.cut(np.array([10, 100]))
    assert passages.sizes.tolist() == [10, 10, 20]
    chosen = passages.select(np.array([False, True, True]))
    assert [chosen.text.word(start + 1) for start in chosen.starts] == ["ant", "bee"]
