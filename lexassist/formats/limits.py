"""The most that LexAssist opens. Each is checked before the work that it bounds."""

from lexassist.errors import InputError

MEGABYTE = 1_000_000
MAX_TEXT = 20 * MEGABYTE  # bytes of a text file; characters of a package or a project
MAX_PROJECT_FILES = 5000
MAX_PACKAGE = 300 * MEGABYTE
MAX_UNPACKED = 600 * MEGABYTE
MAX_MEMBERS = 20_000
MAX_XML = 100 * MEGABYTE
MAX_ELEMENTS = 2_500_000
MAX_PARAGRAPHS = 300_000
MAX_DEPTH = 200


def check_limit(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise InputError(f"It is over the limit of {limit:,} {what}. Split it into smaller documents.")
