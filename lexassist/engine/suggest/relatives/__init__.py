"""Relatives in Context (Martinez, Kim and Baldwin): WordNet relatives, ranked by the phrases that they make."""
