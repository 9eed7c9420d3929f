"""Find by meaning: a word's own forms, and each use of a related word that it could replace."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from lexassist.engine.document.manuscript import Manuscript, Site
from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.joint.sense_filter import is_other_sense
from lexassist.engine.model_interface import Models
from lexassist.engine.results import Match
from lexassist.engine.suggest.features import thesaurus
from lexassist.engine.suggest.query import Query, typed_word
from lexassist.engine.suggest.substitution import acceptance_by_lemma
from lexassist.errors import skipping_faults
from lexassist.language.corpus.votes import Votes
from lexassist.language.parsing.phrases import gap_at
from lexassist.language.parsing.syntax import children, tag_at, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.replacement import replacement
from lexassist.language.words.dialect import Dialect, in_dialect, to_us
from lexassist.language.words.english import is_english
from lexassist.language.words.inflection import forms_of, lemma_of, lemmas_of
from lexassist.language.words.lexicon import PARTS_OF_SPEECH, load_lexicon
from lexassist.language.words.thesaurus import Headword, load_thesaurus
from lexassist.language.words.wordnet_links import links
from lexassist.text.progress import Progress, silent

LEAST_ACCEPTANCE = 0.35  # of the sought word in the place of the one found
_LEAST_VOTES = 0.03  # the share of a word's votes that relates it to another
_TAGGED_AT_ONCE = 30


def find(models: Models, manuscript: Manuscript, word: str, progress: Progress = silent) -> list[Match]:
    word = typed_word(word)
    lemmas = {pos: to_us(lemma_of(word, pos)) for pos in PARTS_OF_SPEECH}
    own = {word, *_forms([(lemma, pos) for pos, lemma in lemmas.items() if _is_listed(lemma, pos)])}
    spans = [passage.place(span) for passage, span in manuscript.occurrences(sorted(own, key=len, reverse=True))]
    related = {(other, pos) for pos, lemma in lemmas.items() for other in related_words(models.votes, lemma, pos)}
    words = TrackedCounts(manuscript.words)
    for site in _uses(manuscript, related, progress):
        with skipping_faults(site.span.start):
            if _means(Query(site.gap, words, models), lemmas[site.gap.pos]):
                spans.append(site.span)
    matches: list[Match] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not matches or matches[-1].end <= span.start:
            matches.append(Match(*span, span.of(manuscript.text)))
    return matches


@lru_cache(20_000)
def related_words(votes: Votes, lemma: str, pos: str) -> frozenset[str]:
    """The words that this one might replace, by the thesaurus, WordNet or people's choices."""
    tables, synonyms = thesaurus.tables(lemma, pos), links(lemma, pos).tables["synonym"]
    chosen = votes.chosen_for(lemma, pos).items()
    replaced = (word for word, vote in chosen if vote >= _LEAST_VOTES * votes.asked(word, pos))
    return frozenset({*tables["listed"], *tables["lists it"], *synonyms, *replaced} - {lemma})


def _means(query: Query, lemma: str) -> bool:
    gap, models = query.gap, query.models
    if _is_out_of_place(gap, lemma) and _are_close(*query.headword, lemma):
        is_in_term = f"{gap.lemma} {word_at(gap.sentence, gap.stop)}" in load_lexicon()  # "nervous system"
        return not is_in_term and not is_other_sense(models.vectors, gap, lemma)
    return models.might_mean(gap, query.words, lemma) and acceptance_by_lemma(query).get(lemma, 0) >= LEAST_ACCEPTANCE


def _is_out_of_place(gap: Gap, lemma: str) -> bool:
    """Whether grammar alone may keep an adjective out of the gap, as in "an afraid child" or "afraid by the noise"."""
    return gap.pos == "a" and (tag_at(gap.sentence, gap.head) == "VBN" or not replacement(gap, lemma))


def _are_close(lemma: str, pos: str, other: str) -> bool:
    """Whether the thesaurus gives `other` for the commonest sense of `lemma`, or with no entry the reverse."""
    senses = load_thesaurus().senses
    if own := senses(lemma, pos):
        return other in own[0]
    return any(lemma in words for words in senses(other, pos)[:1])


def _as_adjective(gap: Gap) -> Gap | None:
    """A participle that names a state, as in "was terrified", which the tagger often takes for a passive verb."""
    helpers = (gap.sentence.tokens[index].lemma for index in children(gap.sentence, gap.head, "aux"))
    is_passive = bool(children(gap.sentence, gap.head, "auxpass"))
    is_active = bool(children(gap.sentence, gap.head, "dobj")) or ("have" in helpers and not is_passive)
    return replace(gap, lemma=gap.word.lower(), tag="JJ") if gap.tag == "VBN" and not is_active else None


def _is_listed(lemma: str, pos: str) -> bool:
    return bool(load_lexicon().senses(lemma, pos) or lemma in lemmas_of(lemma, pos) or lemmas_of(f"{lemma}s", pos))


def _forms(entries: Collection[Headword]) -> set[str]:
    return {in_dialect(form, dialect) for entry in entries for form in forms_of(*entry) for dialect in Dialect}


def _uses(manuscript: Manuscript, entries: set[Headword], progress: Progress) -> Iterator[Site]:
    """Where these words are used, other than as names. Only the paragraphs that hold them are tagged."""
    found = manuscript.occurrences(sorted(_forms(entries), key=lambda form: (-len(form), form)))
    english = lru_cache(1)(is_english)
    places = [(passage, span) for passage, span in found if english(passage.text)]
    for done, (passage, span) in enumerate(places):
        progress("Searching", done, len(places))
        if done % _TAGGED_AT_ONCE == 0:
            manuscript.tag(passage for passage, _ in places[done : done + _TAGGED_AT_ONCE])
        sentences = manuscript.sentences(passage)
        sentence = sentences[bisect_right(sentences, span.start, key=lambda sentence: sentence.start) - 1]
        gap = gap_at(sentence, span.shifted(-sentence.start))
        if gap and (gap.tag[:3] != "NNP" or gap.word.islower()):
            readings = filter(None, (gap, _as_adjective(gap)))
            yield from (Site(passage, one) for one in readings if (to_us(one.lemma), one.pos) in entries)
