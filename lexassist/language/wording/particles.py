"""The particles of phrasal verbs, the written one's and the candidate's."""

from dataclasses import replace

from lexassist.language.parsing.phrases import particle_of, separated_particle
from lexassist.language.parsing.syntax import word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.valency import final_preposition, uses
from lexassist.language.wording.wording import Wording, rewrite
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import word_set
from lexassist.text.edits import Edit

OBJECT_PRONOUNS = frozenset({"it", "them", "him", "her", "me", "us", "you"})


def with_particles(gap: Gap, lemma: str, wording: Wording) -> Wording | None:
    """Remove the written particle, and put the candidate's after a pronoun: "gave it up", "handed it over"."""
    sentence = gap.sentence
    verb, _, last = wording.form.rpartition(" ")
    own = (
        last if verb and last in word_set("particles") and not final_preposition(lemma) and lemma.endswith(last) else ""
    )
    written = separated_particle(gap)
    if written is None and gap.stop - gap.first == 1 and (free := particle_of(sentence, gap.head)) is not None:
        goes_with = f"{lemma} {word_at(sentence, free)}"
        if not verb and (sentence.tokens[free].dep != "prt" or uses(goes_with, "v") or goes_with in load_lexicon()):
            return wording
        if not own and word_at(sentence, free) not in ("up", "out", "off"):  # it says where to, so it cannot go
            return None if verb else wording
        written = free
    if written is not None:
        change = rewrite(sentence, written, own)
        if any(change.span.overlaps(edit.span) for edit in wording.neighbours):
            return None
        return Wording(verb if own else wording.form, (change, *wording.neighbours))
    following = sentence.tokens[gap.stop : gap.stop + 1]
    if own and following and following[0].tag == "PRP" and following[0].text.lower() in OBJECT_PRONOUNS:
        end = following[0].end
        return Wording(verb, (Edit(end, end, f" {own}"), *wording.neighbours))
    return replace(wording, form=verb) if own and word_at(sentence, gap.stop) == own else wording
