"""Adapters over the session for other editors: a language server, and LanguageTool's HTTP API."""
