"""Alternatives for a selected phrase should carry the meaning of all its words, and not only of its head."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from lexassist.engine.model_interface import Alternative
from lexassist.engine.results import Reason
from lexassist.engine.scoring.reasons import Topic, fixed_reason
from lexassist.engine.suggest.query import cached_replacement
from lexassist.language.corpus.vectors import WordVectors
from lexassist.language.parsing.phrases import phrase_alternatives
from lexassist.language.parsing.syntax import children
from lexassist.language.parsing.tokens import Gap, Token
from lexassist.language.wording.replacement import Replacement
from lexassist.language.words.amounts import quantifiers_for
from lexassist.language.words.condensed import condensed
from lexassist.language.words.dialect import Dialect, to_us
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.text.edits import Edit, apply_edits

# These are set by hand: no labelled set has free phrases.
_LISTED_LEAD, _LISTED_STEP = 1.2, 0.35  # the first listed word's lead over the best score, and each next one's loss
_WEIGHT, _MARGIN = 6.0, 0.1  # for a word's cosine with the modifier, beyond the head's own and the margin
_MOST_GAINED, _MOST_LOST = 0.6, -1.2


@dataclass(frozen=True)
class FreePhrase:
    """A selection that is no dictionary entry: its head's lemma, and the other words that a replacement absorbs.

    If it `keeps_object`, as in "closed the door loudly", only the verb and the adverb at its end are replaced.
    """

    head: str
    others: tuple[Token, ...]
    keeps_object: bool = False


@lru_cache(16)
def free_phrase(gap: Gap) -> FreePhrase | None:
    if " " not in gap.word or not gap.pos or phrase_alternatives(gap.lemma):
        return None
    if load_lexicon().senses(gap.lemma, gap.pos) or load_thesaurus().senses(to_us(gap.lemma), gap.pos):
        return None
    tokens, last = gap.sentence.tokens, gap.sentence.tokens[gap.stop - 1]
    has_object = any(gap.first < index < gap.stop for index in children(gap.sentence, gap.head, "dobj"))
    if has_object and gap.head == gap.first == last.head and last.dep == "advmod":
        return FreePhrase(to_us(tokens[gap.head].lemma), (last,), keeps_object=True)
    others = (tokens[i] for i in range(gap.first, gap.stop) if i != gap.head)
    content = tuple(token for token in others if token.pos and token.dep not in ("aux", "auxpass"))
    return FreePhrase(to_us(tokens[gap.head].lemma), content) if content else None


def words_for_whole(gap: Gap) -> Sequence[str]:
    """The listed words for the gap's whole phrase, the likeliest first."""
    if quantifiers := quantifiers_for(gap.lemma):
        return [words[0] for words in (quantifiers.plural, quantifiers.mass) if words]
    phrase = free_phrase(gap)
    # An intensifier of the modifier adds nothing: "said very angrily".
    modifiers = [token for token in phrase.others if token.head == gap.head] if phrase else []
    if not phrase or len(modifiers) != 1:
        return ()
    return condensed(phrase.head, gap.pos, modifiers[0].text.lower(), modifiers[0].pos)


def phrase_wording(gap: Gap, lemma: str, dialect: Dialect | None) -> Replacement | None:
    """As `replacement`, except that an object inside the phrase stays: "slammed the door"."""
    phrase, sentence = free_phrase(gap), gap.sentence
    if not (phrase and phrase.keeps_object):
        return cached_replacement(gap, lemma, dialect)
    verb = cached_replacement(Gap.of_token(sentence, gap.head), lemma, dialect)
    adverb = (index for index in range(gap.stop - 1, gap.head, -1) if sentence.tokens[index].dep != "advmod")
    removal = Edit(sentence.tokens[next(adverb)].end, gap.span.end, "")
    if verb is None or verb.edit.start < gap.span.start or verb.edit.end > removal.start:
        return None
    parts = (*verb.parts, removal)
    text = apply_edits(sentence.text[: gap.span.end], parts)[gap.span.start :]
    return Replacement(text, verb.lemma, Edit(*gap.span, text), parts)


def whole_phrase_reasons(gap: Gap, alternatives: Sequence[Alternative], vectors: WordVectors) -> list[Reason | None]:
    """For each alternative, a reason that lifts it if it says all that the phrase says, and otherwise lowers it."""
    listed, phrase = words_for_whole(gap), free_phrase(gap)
    best = max(alternative.score for alternative in alternatives)

    def reason(alternative: Alternative) -> Reason | None:
        if alternative.lemma in listed:
            amount = best + _LISTED_LEAD - _LISTED_STEP * listed.index(alternative.lemma) - alternative.score
            return fixed_reason(Topic.WHOLE_PHRASE, max(amount, 0), f"It says all of “{gap.word}” in fewer words.")
        return _by_similarity(phrase, alternative.lemma, vectors) if phrase else None

    return [*map(reason, alternatives)]


def _by_similarity(phrase: FreePhrase, lemma: str, vectors: WordVectors) -> Reason:
    """It is judged by the word of the phrase that it is furthest from."""
    own, head = vectors.of([lemma, phrase.head])
    gains = vectors.of([token.lemma for token in phrase.others]) @ (own - head) - _MARGIN
    amount = min(max(_WEIGHT * float(gains.min()), _MOST_LOST), _MOST_GAINED)
    word = phrase.others[int(gains.argmin())].text
    detail = f"It carries some of the meaning of “{word}” too." if amount > 0 else f"It leaves out “{word}”."
    return fixed_reason(Topic.WHOLE_PHRASE, amount, detail)
