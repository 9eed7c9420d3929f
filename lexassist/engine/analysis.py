"""One document under analysis. It is swept in small steps, and after an edit only what changed is done again."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from lexassist.engine.document.genre import load_genre_model
from lexassist.engine.document.manuscript import Manuscript, Passage
from lexassist.engine.doubt.prior import ErrorRate
from lexassist.engine.doubt.sweep import Sweep
from lexassist.engine.explain.explainer import explain, explain_word
from lexassist.engine.explain.explanations import Answer, Option
from lexassist.engine.findings import RULES
from lexassist.engine.findings.inconsistent_edits import settle
from lexassist.engine.findings.lookup import ranker_for
from lexassist.engine.findings.marker import Marker
from lexassist.engine.findings.overused import overused
from lexassist.engine.findings.rule import ParagraphContext
from lexassist.engine.findings.stored_marks import StoredMarks
from lexassist.engine.joint.find import find
from lexassist.engine.joint.improve import improve
from lexassist.engine.joint.replace import replace_matches
from lexassist.engine.joint.targets import list_targets
from lexassist.engine.model_interface import Models
from lexassist.engine.options import CheckOptions, Genre, Level, RankOptions
from lexassist.engine.results import Finding, Match, Overuse, Ranking, Suggestion
from lexassist.engine.suggest.preferences import HouseStyle
from lexassist.engine.suggest.query import typed_word
from lexassist.engine.suggest.ranker import Ranker
from lexassist.language.glossary.entries import Glossary
from lexassist.language.parsing.tagger import Tagger
from lexassist.language.threads import alongside, with_one_blas_thread
from lexassist.language.words.dialect import Dialect, detect_dialect
from lexassist.storage.sealed_cache import SealedCache
from lexassist.text.edits import Edit
from lexassist.text.progress import Progress, silent
from lexassist.text.prose import Prose
from lexassist.text.spans import Span

_STEP = 300  # characters


class Analysis:
    """Use it from one thread. `style` returns what the writer has chosen for all documents.

    `glossary` and `genre` may be assigned at any time, and then replace those for this document. Marks that are in
    the `cache` are taken from there, and `store_results` adds to it.
    """

    def __init__(
        self, tagger: Tagger, models: Models, style: Callable[[], HouseStyle], cache: SealedCache | None = None
    ) -> None:
        self.models = models
        self.manuscript = Manuscript(tagger)
        self.glossary: Glossary | None = None
        self.genre: Genre | None = None
        self.guessed_genre = Genre.GENERAL
        self._chosen_style = style
        self._sweep = Sweep(self.manuscript, models)
        self.error_rate = ErrorRate(self.manuscript, self._sweep, lambda: self.guessed_genre is Genre.FICTION)
        self._marker = Marker(RULES, self.manuscript, self._sweep, self.error_rate, models)
        self._stored = StoredMarks(cache, self.manuscript, self._marker, self.error_rate) if cache else None
        self._waiting: list[int] = []  # the paragraphs still to be swept or marked, by index
        self._detected_dialect: Dialect | None = None

    def update(self, prose: Prose, *, is_edit: bool = True) -> None:
        """Switch to a new version of the document. Paragraphs that did not change keep their results.

        After an edit, the document's error rate holds its value unless it has moved far.
        """
        changed = self.manuscript.update(prose)
        self.error_rate.text_changed(is_edit=is_edit)
        if self._stored:
            self._stored.recall_error_rate()
        self._marker.counts_changed(changed)
        self._sweep.forget_vanished()
        self._find_waiting()
        if changed:
            self._detected_dialect = detect_dialect(self.manuscript.words)
            self.guessed_genre = load_genre_model().guess(self.manuscript.words.forms)

    def step(self, near: Span | None = None, options: CheckOptions | None = None) -> bool:
        """Do one short step of the sweep, starting at or after `near`. Returns False if nothing was left to do.

        With `options`, each paragraph is also marked as soon as it is swept, for `findings_so_far`.
        """
        self._configure(options)
        if near and self._marker.preview(near):
            return True
        if self._sweep_sample(self.models.step_sentences):
            return True
        if not self._waiting:
            return False
        first = bisect_left(self._waiting, self.manuscript.index_at(near.start) if near else 0)
        self._advance(min(first, len(self._waiting) - 1), _STEP, self.models.step_sentences)
        return True

    @with_one_blas_thread
    def finish(self, progress: Progress = silent, options: CheckOptions | None = None) -> None:
        """Do the rest of the sweep, in larger steps. Each is tagged and screened while the one before is marked."""
        self._configure(options)
        self._sweep_sample(None)
        total, size = len(self._waiting), self.models.bulk_characters
        while self._waiting:
            with alongside(partial(self._sweep.advance, self._batch(len(self._batch(0, size)), size))):
                self._advance(0, size, None)
            if self._waiting or total > 50:
                progress("Checking", total - len(self._waiting), total)

    def store_results(self) -> None:
        """Write the marks that are new since the last call to the cache, if there is one."""
        if self._stored:
            self._stored.store(self._waiting)

    @property
    def progress(self) -> float:
        """The share of the paragraphs that are done."""
        return 1 - len(self._waiting) / max(len(self.manuscript.passages), 1)

    @property
    def foreign(self) -> float:
        """The share of the text that was found not to be English."""
        texts = [passage.text for passage in self.manuscript.passages]
        unjudged = (text for text in texts if not self._sweep.done.get(text, True))
        return sum(len(text) for text in unjudged if text not in self._sweep.failed) / max(sum(map(len, texts)), 1)

    @property
    def skipped(self) -> list[str]:
        """The paragraphs that have no marks because of an internal error."""
        passages = enumerate(self.manuscript.passages)
        return [one.text for index, one in passages if one.text in self._sweep.failed or self._marker.has_failed(index)]

    @property
    def style(self) -> HouseStyle:
        chosen = self._chosen_style()
        genre = self.genre or chosen.genre or self.guessed_genre
        return HouseStyle(self.glossary or chosen.glossary, chosen.dialect or self._detected_dialect, genre)

    def findings(self, options: CheckOptions = CheckOptions()) -> list[Finding]:
        """The findings in the paragraphs swept so far, in order and without suggestions."""
        self._configure(options)
        self._sweep_sample(None)
        self._marker.mark(self._waiting)
        self._find_waiting()
        return self.findings_so_far()

    def findings_so_far(self) -> list[Finding]:
        """The findings that are already computed. Nothing more is marked."""
        return self._marker.findings()

    def contexts(self, level: Level = Level.NORMAL) -> Iterator[tuple[Passage, ParagraphContext]]:
        """Each swept English paragraph, as the rules see it."""
        for index, passage in enumerate(self.manuscript.passages):
            if self._sweep.done.get(passage.text):
                yield passage, self._marker.context(index, level, self.style)

    def suggest(self, start: int, end: int, options: RankOptions = RankOptions()) -> Ranking:
        """The list for a span. If `start` equals `end`, it is for the word at that place."""
        return self._ranker(Span(start, end), options).ranking()

    def suggestions(self, span: Span, options: RankOptions) -> tuple[Suggestion, ...]:
        """The suggestions of `suggest` alone, which is quicker where corrections fill the list."""
        return self._ranker(span, options, is_listing=options.top > 1).suggestions()

    def rank_word(
        self, start: int, end: int, word: str, options: RankOptions = RankOptions()
    ) -> tuple[int, Suggestion, Suggestion]:
        """For a typed word: its rank in the list, from 1, and its suggestion as scored by substitution and by fit."""
        return self._ranker(Span(start, end), options).rank_word(typed_word(word))

    def explain(self, start: int, end: int, options: RankOptions = RankOptions()) -> Answer:
        """As `suggest`, with meanings, typical partners and reasons as sentences."""
        return explain(self._ranker(Span(start, end), options))

    def explain_word(self, start: int, end: int, word: str, options: RankOptions = RankOptions()) -> tuple[int, Option]:
        """As `rank_word`, with the same additions."""
        return explain_word(self._ranker(Span(start, end), options), typed_word(word))

    def settle(self, finding: Finding, lemma: str) -> list[Edit]:
        """The edits that turn every use of an inconsistent pair into `lemma`."""
        return settle(self.manuscript, finding, lemma)

    def improve(
        self, spans: Iterable[tuple[int, int]], progress: Progress = silent, level: Level = Level.NORMAL
    ) -> list[Suggestion]:
        """Replacements for the spans, chosen jointly. They are in order and do not overlap, and a span may get none."""
        options, style = RankOptions(level=level, details=False), self.style
        targets = list_targets(
            self.manuscript,
            spans,
            lambda span: self.suggestions(span, options),
            lambda index: self._marker.context(index, level, style),
            progress,
        )
        return improve(self.models, self.manuscript, targets, progress)

    def find(self, word: str, progress: Progress = silent) -> list[Match]:
        """The word's own forms, and other words where they are used in its meaning, in order."""
        return find(self.models, self.manuscript, word, progress)

    def overused(self, progress: Progress = silent) -> list[Overuse]:
        """The words and then the phrases that the document uses far more than ordinary English does."""
        return overused(self.manuscript, self.style, progress)

    def replace(self, matches: Iterable[tuple[int, int]], word: str) -> list[Edit]:
        """The edits that put a word in the place of `find`'s matches, in the form that each sentence needs."""
        return replace_matches(self.manuscript, (Span(*match) for match in matches), word)

    def _batch(self, first: int, characters: int) -> list[Passage]:
        """About `characters` of the waiting paragraphs, from the `first` of them on."""
        passages: list[Passage] = []
        while characters > 0 and first + len(passages) < len(self._waiting):
            passages.append(self.manuscript.passages[self._waiting[first + len(passages)]])
            characters -= len(passages[-1].text)
        return passages

    def _advance(self, first: int, characters: int, most_sentences: int | None) -> None:
        """Sweep and mark one `_batch`."""
        passages = self._batch(first, characters)
        self._sweep.advance_past_faults(passages, most_sentences)
        taken = slice(first, first + len(passages))
        self._marker.mark(self._waiting[taken])
        self._waiting[taken] = filter(self._is_waiting, self._waiting[taken])

    def _sweep_sample(self, most_sentences: int | None) -> bool:
        """Sweep the paragraphs that set the error rate, which every mark needs. Returns whether some still wait."""
        sample = () if self.error_rate.measured else self.error_rate.sample
        waiting = [passage for passage in sample if passage.text not in self._sweep.done]
        if waiting:
            self._sweep.advance_past_faults(waiting[: most_sentences and 1], most_sentences)
            if any(passage.text not in self._sweep.done for passage in waiting):
                return True
        has_moved = self._marker.follow_error_rate()
        if (self._stored and self._stored.recall()) or has_moved or waiting:
            self._find_waiting()
        return False

    def _configure(self, options: CheckOptions | None) -> None:
        if options and self._marker.configure(options, self.style):
            self._find_waiting()

    def _find_waiting(self) -> None:
        self._waiting = [*filter(self._is_waiting, range(len(self.manuscript.passages)))]

    def _is_waiting(self, index: int) -> bool:
        is_swept = self.manuscript.passages[index].text in self._sweep.done
        return self._marker.is_due(index) if is_swept else not self._marker.is_marked(index)

    def _ranker(self, span: Span, options: RankOptions, is_listing: bool = True) -> Ranker:
        site = self.manuscript.site(span)
        if is_listing:
            self.models.prefetch(site.gap)
        context = self._marker.context(self.manuscript.index_at(site.span.start), options.level, self.style, site.gap)
        return ranker_for(RULES, self.manuscript, site, span, context, options)
