"""The doubt model's features, with a row for each of a suspect's options.

A feature of the suspect as a whole is non-zero on the first row only, so it weighs keeping against every change.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.doubt.edits import Action, EditOption, Suspect
from lexassist.engine.doubt.faults import fault_of, is_doubled, is_small_word, other_article
from lexassist.engine.doubt.prepositions import governed_counts
from lexassist.engine.doubt.rivals import LINKS
from lexassist.engine.fit.encoder_features import ENCODER
from lexassist.engine.model_interface import Models, SuspectViews
from lexassist.language.encoder.detector import MISSING, Fault, WordScores
from lexassist.language.parsing.tokens import Candidate, Choice, Gap, Sentence
from lexassist.language.words.spelling import is_word
from lexassist.language.words.word_counts import is_uncommon, uncommon_share, words_of
from lexassist.language.words.word_lists import zipf
from lexassist.storage.bundles import Array

Columns = dict[str, Array]
_REPLACEMENTS = (Fault.CONTENT, Fault.SMALL, Fault.FORM, Fault.SPELLING)
_LEAST_LOG_P = -16.0


def sentence_features(models: Models, suspect: Suspect, options: Sequence[EditOption], views: SuspectViews) -> Columns:
    gap = suspect.gap
    of_suspect = {
        "yours: as written": 1,
        "detector: odds": suspect.odds,
        "detector: odds against its neighbours": suspect.odds - suspect.nearby,
        "detector: other faults in the sentence": suspect.elsewhere,
        "yours: in a fragment": is_fragment(gap.sentence),
        "yours: in a sentence of uncommon words": _uncommon_share(gap.sentence.text),
        "yours: a name": gap.first > 0 and gap.word[0].isupper() and gap.word != "I",
        "yours: common": zipf(gap.word.lower()),
    }
    columns = _on_row(0, len(options), of_suspect) | _on_row(1, len(options), {"confusion: no listed edit": 1})
    if suspect.is_missing:
        return columns | _insertion_features(suspect, options, views)
    return columns | _word_features(models, suspect, options, views)


def document_features(
    models: Models, suspect: Suspect, options: Sequence[EditOption], words: TrackedCounts, error_rate: float
) -> Columns:
    of_suspect = {"document: rate of suspects": np.log(error_rate), "document: uncommon words": words.uncommon_share}
    columns = _on_row(0, len(options), of_suspect)
    if suspect.is_missing:
        return columns
    fit = models.fit_scores(models.fit.document_values([_choice(suspect.gap, options)], words.coarse))
    is_content = _faults(suspect.gap, options) == Fault.CONTENT
    return columns | {"document: against yours": (fit - fit[0]) * is_content}


def is_fragment(sentence: Sentence) -> bool:
    """A very short sentence, a heading, or a short one that is still being typed."""
    return len(sentence.tokens) < (12 if sentence.text[-1].isalnum() else 4)


def _insertion_features(suspect: Suspect, options: Sequence[EditOption], views: SuspectViews) -> Columns:
    assert suspect.scores
    assert views.masked
    words = ["a" if option.word.form == "an" else option.word.form for option in options]
    given_missing = suspect.scores.missing - np.logaddexp.reduce(suspect.scores.missing[1:])
    is_listed = np.array([word in MISSING[2:] for word in words])
    is_word_row = np.arange(len(options)) > 1
    log_p = np.maximum(views.masked.score([option.word.form or "x" for option in options])[0], _LEAST_LOG_P)
    share = np.array([given_missing[MISSING.index(word if word in MISSING[2:] else "?")] for word in words])
    return {
        "detector: this word": share * is_listed,
        "detector: some other word": share * (is_word_row & ~is_listed),
        "detector: no listed edit": share * (np.arange(len(options)) == 1),
        "fit: log-probability": log_p * is_listed,
        "fit: log-probability of another word": log_p * (is_word_row & ~is_listed),
        "confusion: seldom left out": is_word_row & ~is_listed,
        "confusion: an article": np.isin(words, ("a", "the")),
        **_on_row(0, len(options), {"yours: the encoder's certainty": log_p[2:].max(initial=_LEAST_LOG_P)}),
    }


def _word_features(models: Models, suspect: Suspect, options: Sequence[EditOption], views: SuspectViews) -> Columns:
    gap, written, choice = suspect.gap, suspect.gap.word.lower(), _choice(suspect.gap, options)
    forms, faults = [word.form for word in choice.candidates], _faults(gap, options)
    parts = models.sentence_values([choice], [views.masked] if views.masked else [])
    fit = models.fit_scores(parts)
    lead, context = fit - fit[0], np.sum([parts[family.name] for family in models.fit.context_families], axis=0)
    links = dict(zip(LINKS, np.array([option.links for option in options]).T, strict=True))
    vectors = models.vectors.of([word.lemma for word in choice.candidates])
    is_replaced, is_content = np.isin(faults, _REPLACEMENTS), faults == Fault.CONTENT
    confused, governed = models.settings["confusions"].get(written, {}), governed_counts(gap)

    def column(value: Callable[[str], float]) -> Array:
        return np.array([*map(value, forms)], np.float32)

    of_replacement = {
        **{f"confusion: {name}": values for name, values in links.items()},
        **{f"confusion: {fault.name.lower()}": faults == fault for fault in _REPLACEMENTS},
        "confusion: made in the drafts": np.log1p(column(lambda form: confused.get(form, 0))),
        "confusion: near in meaning": vectors @ vectors[0] * is_content,
        "confusion: more common": column(zipf) - zipf(written),
        "confusion: an apostrophe": column(lambda form: form.replace("'", "") == written.replace("'", "")),
        "fit: against yours": lead * is_content,
        "fit: against yours, in another form": lead * ~is_content,
        "fit: against yours, if a look-alike": lead.clip(0, 12) * (links["look-alike"] > 0),
        "fit: against yours, if a usual mistake": lead.clip(0, 8) * (links["usual mistake"] > 0),
        "fit: corpus context": context - context[0],
        "grammar: governed": np.log((column(governed.__getitem__) + 0.5) / (governed[written] + 0.5)),
        "grammar: sound of the next word": column(other_article(gap.sentence.text, gap.span).__eq__),
    }
    of_suspect = {
        "yours: corpus context": context[0],
        "yours: a small word": is_small_word(written),
        "yours: no known word": not is_word(written),
        "yours: modifies a noun": gap.sentence.tokens[gap.head].dep == "compound",
        **{f"yours: {name}": gap.pos == name[0] for name in ("noun", "verb", "adjective")},
    }
    of_deletion = {"confusion: extra": 1, "grammar: doubled": is_doubled(gap.sentence.text, gap.span)}
    columns: Columns = {}
    if views.masked and views.corrected:
        log_p, (meant, pieces) = parts[f"{ENCODER}: log-probability"], views.corrected.score(forms)
        # The detector scores first pieces only, so it says nothing of a form that begins as the written word does.
        starts_alike = meant == meant[0]
        of_replacement |= {
            "fit: log-probability": log_p,
            "fit: log-probability against yours": (log_p - log_p[0]) * ~is_content,
            "fit: in pieces": pieces > 1,
            "detector: this word": np.maximum(meant, _LEAST_LOG_P) * ~starts_alike * ~is_content,
            "detector: this content word": np.maximum(meant, _LEAST_LOG_P) * ~starts_alike * is_content,
            "detector: begins as yours": starts_alike,
        }
        of_suspect |= {
            "yours: log-probability": log_p[0],
            "yours: in pieces": pieces[0] > 1,
            "yours: the encoder's certainty": max(views.masked.likeliest.values(), default=-9),
        }
        of_deletion["fit: log-probability of the extra word"] = log_p[0]
        columns = _fault_shares(suspect.scores, faults)
    columns |= {name: values * is_replaced for name, values in of_replacement.items()}
    return columns | _on_row(0, len(options), of_suspect) | _on_row(2, len(options), of_deletion)


def _fault_shares(scores: WordScores | None, faults: Array) -> Columns:
    """The log of the share of the detector's suspicion that lies on each option's kind of fault."""
    shares = scores.faults - np.logaddexp.reduce(scores.faults[1:]) if scores else np.zeros(len(Fault))
    groups = {"this kind of word": _REPLACEMENTS, "extra": (Fault.EXTRA,), "no listed edit": (Fault.PHRASE,)}
    return {f"detector: {name}": shares[faults] * np.isin(faults, group) for name, group in groups.items()}


def _faults(gap: Gap, options: Sequence[EditOption]) -> Array:
    fixed = {Action.KEEP: Fault.NONE, Action.REWORD: Fault.PHRASE}
    written = gap.word.lower()
    return np.array([fixed[o.action] if o.action in fixed else fault_of(written, o.word.form) for o in options])


def _choice(gap: Gap, options: Sequence[EditOption]) -> Choice:
    """An option that has no word of its own stands as the written word."""
    written = Candidate(gap.lemma, gap.word.lower())
    return Choice(gap, tuple(option.word if option.word.form else written for option in options))


def _on_row(row: int, rows: int, values: Mapping[str, float]) -> Columns:
    matrix = np.zeros((len(values), rows), np.float32)
    matrix[:, row] = [*values.values()]
    return dict(zip(values, matrix, strict=True))


@lru_cache(64)
def _uncommon_share(text: str) -> float:
    words = [*words_of(text)]
    return uncommon_share(sum(map(is_uncommon, words)), len(words))
