"""The ranked list for one gap: candidates, features, Relatives in Context and ranking."""
