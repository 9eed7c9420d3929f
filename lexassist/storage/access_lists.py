"""Windows' access lists as text (SDDL): `D:`, flags, then `(type;flags;rights;;;account)` for each entry."""

import re

_ALLOWING = re.compile(r"\(A;([A-Z]*);(\w+);;;([\w-]+)\)")
_FLAGS = re.compile(r"\(\w+;([A-Z]*);")
_SYSTEM_ACCOUNTS = ("SY", "BA")  # the system and its administrators, who can read anything in any case


def is_inherited(listed: str) -> bool:
    """Whether the file has only what its folder gives, so that nobody has chosen its readers."""
    is_protected = "P" in listed.partition("(")[0]
    return not is_protected and all("ID" in re.findall("..", flags) for flags in _FLAGS.findall(listed))


def private_list(user: str, *, is_folder: bool = False) -> str:
    """A folder passes it on to what is made in it."""
    flags = "OICI" if is_folder else ""
    return "D:P" + "".join(f"(A;{flags};FA;;;{account})" for account in (user, *_SYSTEM_ACCOUNTS))


def common_list(user: str, *lists: str) -> str:
    """Full rights for the user. Others get what every list allows, and nothing if one has a denial or a condition."""
    if any("(" in _ALLOWING.sub("", listed) for listed in lists):
        return private_list(user)
    allowed = set.intersection(*({entry[1:] for entry in _ALLOWING.findall(listed)} for listed in lists))
    others = ((rights, account) for rights, account in sorted(allowed) if account not in (user, *_SYSTEM_ACCOUNTS))
    return private_list(user) + "".join(f"(A;;{rights};;;{account})" for rights, account in others)
