"""The families of the fit model. A new one is a file and a line here."""

from lexassist.engine.fit.collocation import COLLOCATION
from lexassist.engine.fit.document import DOCUMENT
from lexassist.engine.fit.frequency import FREQUENCY
from lexassist.engine.fit.grammar import GRAMMAR
from lexassist.engine.fit.neighbours import NEIGHBOURS
from lexassist.engine.fit.phrases import PHRASES
from lexassist.engine.fit.preference import PREFERENCE

SENTENCE_FAMILIES = (FREQUENCY, PREFERENCE, NEIGHBOURS, PHRASES, COLLOCATION, GRAMMAR)
DOCUMENT_FAMILIES = (DOCUMENT,)
FAMILIES = SENTENCE_FAMILIES + DOCUMENT_FAMILIES
# The names of those that say how common a word is, whatever its surroundings.
CONTEXT_FREE = (FREQUENCY.name, PREFERENCE.name)
