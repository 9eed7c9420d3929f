"""The families of the fit model. A new one is a file and a line here."""

from lexassist.engine.fit.features.collocation import COLLOCATION
from lexassist.engine.fit.features.document import DOCUMENT
from lexassist.engine.fit.features.frequency import FREQUENCY
from lexassist.engine.fit.features.grammar import GRAMMAR
from lexassist.engine.fit.features.neighbours import NEIGHBOURS
from lexassist.engine.fit.features.phrases import PHRASES
from lexassist.engine.fit.features.preference import PREFERENCE

SENTENCE_FAMILIES = (FREQUENCY, PREFERENCE, NEIGHBOURS, PHRASES, COLLOCATION, GRAMMAR)
DOCUMENT_FAMILIES = (DOCUMENT,)
FAMILIES = SENTENCE_FAMILIES + DOCUMENT_FAMILIES
# The names of those that say how common a word is, whatever its surroundings.
CONTEXT_FREE = (FREQUENCY.name, PREFERENCE.name)
