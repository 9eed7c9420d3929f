"""Spans, edits and prose: plain data, with offsets in code points and exclusive ends."""
