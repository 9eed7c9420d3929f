"""Find by meaning: a word's own forms, and each use of a related word for which it could stand."""

from collections.abc import Iterator

from lexassist.engine.calibration import acceptance
from lexassist.engine.document_view import DocumentView
from lexassist.engine.features import dictionary, thesaurus
from lexassist.engine.manuscript import Manuscript, Passage, Site
from lexassist.engine.models import Models
from lexassist.engine.pool import Question
from lexassist.engine.results import Match
from lexassist.engine.substitution import conditions, shortlist
from lexassist.errors import InputError
from lexassist.language.dialect import Dialect, in_dialect, to_us
from lexassist.language.inflection import forms_of, lemma_of
from lexassist.language.lexicon import PARTS_OF_SPEECH, load_lexicon
from lexassist.language.phrases import gap_at
from lexassist.text.progress import Progress, silent
from lexassist.text.spans import Span

LEAST = 0.4
_LONGEST_QUERY = 80


def find(models: Models, manuscript: Manuscript, word: str, progress: Progress = silent) -> list[Match]:
    word = " ".join(word.lower().replace("’", "'").split())
    if not any(map(str.isalpha, word)) or len(word) > _LONGEST_QUERY:
        raise InputError("Give a word or a short phrase to find.")
    lemmas = {pos: to_us(lemma_of(word, pos)) for pos in PARTS_OF_SPEECH}
    lemmas = {pos: lemma for pos, lemma in lemmas.items() if load_lexicon().senses(lemma, pos)}
    own = {word}.union(*(_forms(lemma, pos) for pos, lemma in lemmas.items()))
    spans = {passage.place(span) for passage, span in manuscript.occurrences(sorted(own, key=len, reverse=True))}
    related = {(other, pos) for pos, lemma in lemmas.items() for other in related_words(models, lemma, pos)}
    uses = [*manuscript.occurrences({form.split()[0] for entry in related for form in _forms(*entry)})]
    words = DocumentView(manuscript.words, manuscript.length)
    for done, (passage, span) in enumerate(uses, 1):
        for site in _sites(manuscript, passage, span):
            question = Question(site.gap, words, models)
            if question.entry in related and stand_ins(question).get(lemmas[site.gap.pos], 0) >= LEAST:
                spans.add(site.place(site.gap.span))
        progress("Searching", done, len(uses))
    return [Match(*span, span.of(manuscript.text)) for span in sorted(spans)]


def related_words(models: Models, lemma: str, pos: str) -> set[str]:
    tables = thesaurus.tables(lemma, pos)
    synonyms = dictionary.links(lemma, pos).tables["synonym"]
    return {*tables["listed"], *tables["lists it"], *synonyms, *models.votes.chosen_for(lemma, pos)}


def stand_ins(question: Question) -> dict[str, float]:
    short, models = shortlist(question), question.models
    if short is None:
        return {}
    scores = models.scorers["substitution"].scores(short.values, conditions(question))
    return dict(zip(short.pool.lemmas, acceptance(scores, models.settings["acceptance"]).tolist(), strict=True))


def _forms(lemma: str, pos: str) -> set[str]:
    return {in_dialect(form, dialect) for form in forms_of(lemma, pos) for dialect in Dialect}


def _sites(manuscript: Manuscript, passage: Passage, span: Span) -> Iterator[Site]:
    gaps = (gap_at(sentence, span.shifted(-sentence.start)) for sentence in manuscript.sentences(passage))
    return (Site(passage, gap) for gap in gaps if gap)
