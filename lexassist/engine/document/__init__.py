"""A document as the engine holds it: paragraphs, tags and word counts."""
