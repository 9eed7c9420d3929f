"""Markdown: CommonMark with GitHub's extensions, and what Pandoc, Quarto, MyST and site builders add."""
