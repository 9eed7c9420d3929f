"""Several gaps at once: the search, the draft that it scores in, improving marked words and filling blanks."""

import random
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from lexassist.cli.brackets import unbracket
from lexassist.engine.joint.choose_together import Blanks
from lexassist.engine.joint.filled_gaps import BLANK, FilledGaps
from lexassist.engine.joint.improve import AGREEMENT, improve
from lexassist.engine.joint.solver import choose_jointly
from lexassist.engine.joint.targets import Target
from lexassist.engine.options import CheckOptions, Level
from lexassist.engine.results import FindingKind, Reason, Suggestion, SuggestionKind
from lexassist.errors import Cancelled, InputError
from lexassist.formats import open_document
from lexassist.language.glossary.csv_format import read_glossary
from lexassist.language.glossary.entries import Entry, Glossary
from lexassist.language.parsing.content_words import content_gaps
from lexassist.language.parsing.tokens import Candidate, Choice
from lexassist.language.wording.replacement import replacement
from lexassist.language.words.articles import indefinite_article
from lexassist.language.words.word_counts import WORD, WordCounts
from lexassist.text.edits import apply_edits
from lexassist.text.progress import silent

STORY = (
    "A very old man gave us a good idea. It was an enormous job, and he did not give up easily. "
    "We bought a big, cheap car in spite of a bad start.\n\nAn angry owner quickly found a small mistake."
)
BETWEEN = " Nobody in the village had heard of it before the winter, and few of them would have cared." * 3 + " "


def improved(assistant, bracketed):
    text, spans = unbracket(bracketed)
    suggestions = assistant.improve(text, spans)
    return apply_edits(text, [s.edit for s in suggestions]), suggestions


def from_lists(assistant, bracketed, *lists):
    """Improve with these chances of acceptance in place of the model's."""
    text, spans = unbracket(bracketed)
    manuscript, marked = assistant.analyse(text).manuscript, []
    for span, chances in zip(spans, lists, strict=True):
        site, suggestions = manuscript.site(span), []
        for lemma, chance in chances.items():
            wording, reasons = replacement(site.gap, lemma), (Reason("Meaning", chance, ""),)
            edit = manuscript.edit_at(site, wording.parts)
            suggestions.append(
                Suggestion(wording.text, lemma, SuggestionKind.ALTERNATIVE, chance, chance, reasons, edit)
            )
        marked.append(Target(site, suggestions, is_repetition=False))
    return apply_edits(text, [s.edit for s in improve(assistant.models, manuscript, marked, silent)])


class Table:
    """Each decision has scores of its own, and some pairs gain by taking the same option."""

    def __init__(self, own, pairs):
        self.own, self.pairs, self.held = own, pairs, {}
        self.dependencies = [{pair for pair in pairs if n in pair} for n in range(len(own))]

    def scores(self, decisions):
        scores = [self.own[n].copy() for n in decisions]
        for n, row in zip(decisions, scores, strict=True):
            for pair in self.dependencies[n]:
                if (option := self.held.get(sum(pair) - n)) is not None:
                    row[option] += self.pairs[pair]
        return scores

    def hold(self, decision, option):
        self.held[decision] = option


@pytest.mark.parametrize("seed", range(20))
def test_the_search_ends_where_no_single_change_helps(seed):
    generator = np.random.default_rng(seed)
    pairs = {tuple(generator.choice(10, 2, replace=False).tolist()): generator.normal() for _ in range(12)}
    table = Table(generator.normal(size=(10, 3)), pairs)
    scores = choose_jointly(table)
    assert [table.held[n] for n in range(10)] == [own.argmax() for own in table.scores(range(10))]
    assert np.allclose(scores, table.scores(range(10)))


def test_a_clear_decision_leads_an_unclear_one():
    table = Table(np.array([[0.1, 0], [0, 0.8]]), {(0, 1): 1.0})
    choose_jointly(table)
    assert table.held == {0: 1, 1: 1}


@pytest.mark.parametrize("seed", range(10))
def test_a_filled_sentence_keeps_its_offsets_and_its_parse(assistant, seed):
    generator, manuscript = random.Random(seed), assistant.analyse(STORY).manuscript
    gaps = content_gaps(generator.choice(manuscript.sentences(manuscript.passages[0])))
    draft = FilledGaps(assistant.models, gaps, [0] * len(gaps))
    fills = [BLANK, Candidate("ox", "oxen"), Candidate("come up with", "came up with"), Candidate("vast", "more vast")]
    draft.fills = {n: generator.choice(fills) for n in range(len(gaps))}
    for index, gap in enumerate(gaps):
        view = draft.in_context(index)
        tokens = view.sentence.tokens
        assert view.word == gap.word
        assert tokens[view.head].dep == gap.sentence.tokens[gap.head].dep
        assert all(view.sentence.text[token.start : token.end] == token.text for token in tokens)
        assert [token.head == n for n, token in enumerate(tokens)].count(True) == 1


def test_two_words_nearby_do_not_become_one(assistant):
    lists = {"large": 0.6, "great": 0.55}, {"large": 0.9, "vast": 0.4}
    assert (
        from_lists(assistant, "A [big] dog barked. A [huge] cat hid.", *lists) == "A great dog barked. A large cat hid."
    )
    assert from_lists(assistant, f"A [big] dog barked.{BETWEEN}A [huge] cat hid.", *lists).count("large") == 2
    assert "great dog" in from_lists(assistant, "A [big] dog chased a large cat.", lists[0])


def test_one_sense_gets_one_word_and_another_sense_its_own(assistant):
    lists = {"manage": 0.6, "operate": 0.55}, {"jog": 0.7, "operate": 0.36}, {"operate": 0.7, "manage": 0.5}
    text = from_lists(assistant, f"He [runs] a shop.{BETWEEN}She [ran] home.{BETWEEN}They [run] hotels.", *lists)
    assert re.findall(r"operate\w*|jog\w*|manage\w*", text) == ["operates", "jogged", "operate"]


def test_neighbours_are_scored_in_each_others_presence(assistant):
    verbs = {"commit": 0.5, "tell": 0.5}
    assert "committed a crime" in from_lists(assistant, "He [made] a [thing].", verbs, {"crime": 0.9})
    assert "told a story" in from_lists(assistant, "He [made] a [thing].", verbs, {"story": 0.9})


def test_a_word_with_nothing_good_stays(assistant):
    assert (
        from_lists(assistant, "An [old] [car] passed.", {"elderly": 0.1}, {"vehicle": 0.7}) == "An old vehicle passed."
    )


def test_a_word_gets_the_same_replacement_throughout(assistant):
    _, suggestions = improved(assistant, f"We [bought] a house.{BETWEEN}They will [buy] the land.")
    assert len(suggestions) == 2
    assert suggestions[0].lemma == suggestions[1].lemma
    assert suggestions[0].reasons[-1].name == AGREEMENT


def test_repetitions_get_different_words(assistant):
    _, suggestions = improved(assistant, "She had a big house. The garden was [big] too. Even her [big] dog got lost.")
    assert len({s.lemma for s in suggestions}) == len(suggestions) == 2


def test_a_misspelling_is_corrected_even_beside_the_right_word(assistant):
    assert improved(assistant, "We receive little and they [recieve] less.")[0].count("receive") == 2


def test_the_word_that_a_mark_names_is_used_however_likely_the_synonyms_are(full_assistant):
    text = (
        "Too often, however, sufficient details and data is not publicly available to even attempt to repeat a study "
        "(i.e. perform it again in a comparable manner, while not expecting exactly the same result)."
    )
    findings = full_assistant.check(text, CheckOptions(level=Level.THOROUGH), top=0)
    named = [finding for finding in findings if finding.kind in (FindingKind.DOUBTFUL, FindingKind.PLAIN)]
    assert FindingKind.DOUBTFUL in [finding.kind for finding in named]
    suggestions = full_assistant.improve(text, [finding.span for finding in named], level=Level.THOROUGH)
    assert all(f"“{s.text}”" in finding.reason for s, finding in zip(suggestions, named, strict=True))


def test_the_glossary_s_preferred_term_beats_its_other_substitutes(assistant):
    house = assistant.with_models(assistant.models)
    house.glossary = Glossary((Entry("client", ("customer", "turnip", "buyer")),))
    assert improved(house, "We met the [client] today.")[0] == "We met the customer today."


def test_the_glossary_is_obeyed(assistant, tmp_path):
    (tmp_path / "house.csv").write_text("avoid,prefer\nclient,customer\nerror,\n", encoding="utf-8")
    house = assistant.with_models(assistant.models)
    house.glossary = read_glossary(tmp_path / "house.csv")
    text, _ = improved(house, "One customer told another [client] of the [mistake].")
    assert text.count("customer") == 2
    assert "error" not in text


@pytest.mark.parametrize("seed", range(4))
def test_any_spans_give_edits_that_lie_apart_and_read_correctly(assistant, seed):
    generator, words = random.Random(seed), [match.span() for match in WORD.finditer(STORY)]
    spans = [*generator.sample(words, 30), (0, len(STORY)), (2, 10), (4, 4)]
    suggestions = assistant.improve(STORY, spans)
    assert len(suggestions) > 3
    assert all(first.edit.end <= second.edit.start for first, second in pairwise(suggestions))
    assert all(s.score == pytest.approx(sum(r.contribution for r in s.reasons)) for s in suggestions)
    text = apply_edits(STORY, [s.edit for s in suggestions])
    assert all(article.lower() == indefinite_article(word) for article, word in re.findall(r"\b([Aa]n?) (\w+)", text))
    assert assistant.improve(STORY, spans[::-1]) == suggestions


def test_spans_with_no_prose_get_nothing_and_those_outside_are_refused(assistant, tmp_path):
    (tmp_path / "a.md").write_text("Run `big` to fix the mistake.\n", encoding="utf-8")
    prose = open_document(tmp_path / "a.md").prose()
    assert [s.edit.start for s in assistant.improve(prose, [(5, 8), (3, 4), (17, 20), (21, 28)])] == [21]
    assert assistant.improve(prose, []) == []
    with pytest.raises(InputError, match="outside"):
        assistant.improve(prose, [(21, 99)])


def test_improving_can_be_cancelled(assistant):
    def cancel(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        assistant.improve(STORY, [(7, 10)], cancel)


def test_blanks_settle_each_other(assistant):
    text, (verb, noun) = unbracket("He [made] a [thing] to the children.")
    tell = {}
    for word in ("story", "letter"):
        nouns, verbs = assistant.choose_together(text, [(*noun, [word]), (*verb, ["tell", "write"])])
        assert nouns == [1]
        tell[word] = verbs[0]
        assert sum(verbs) == pytest.approx(1)
    assert tell["story"] > tell["letter"] + 0.3


@pytest.mark.parametrize("model", ["assistant", "full_assistant"])
def test_no_blanked_word_is_seen(request, model):
    assistant, results = request.getfixturevalue(model), []
    manuscript = assistant.analyse("The hard task needs a big effort.").manuscript
    gaps = content_gaps(manuscript.sentences(manuscript.passages[0])[0])
    candidates = tuple(Candidate(word, word) for word in ("hard", "task", "big", "effort", "red", "job"))
    other = FilledGaps(assistant.models, gaps, [0] * len(gaps))
    other.fills = dict.fromkeys(range(len(gaps)), candidates[-1])
    for written in (gaps, [replace(other.in_context(n, candidates[-1]), lemma="job") for n in range(len(gaps))]):
        words = WordCounts.of(written[0].sentence.text)
        blanks = Blanks(assistant.models, [Choice(gap, candidates) for gap in written], [0] * len(gaps), words)
        results.append([blanks.alone, choose_jointly(blanks)])
    assert np.allclose(*results)


def test_blanks_must_lie_apart(assistant):
    assert assistant.choose_together("A hard task.", []) == []
    for spans in ([(2, 6), (4, 11)], [(2, 4), (4, 6)], [(2, 40)]):
        with pytest.raises(InputError):
            assistant.choose_together("A hard task.", [(*span, ["big"]) for span in spans])
