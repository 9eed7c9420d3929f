"""`lexassist serve`: the part of LanguageTool's HTTP API that checks a text."""

DEFAULT_PORT = 8081  # where clients look for a local LanguageTool
