"""Words out of context: the lexicon, the thesaurus, inflection, spelling, dialect and frequency."""
