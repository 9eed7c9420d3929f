"""The parameters of `/v2/check`, and the languages that it takes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import parse_qsl

from lexassist.engine.options import CheckOptions, Level
from lexassist.engine.results import FindingKind
from lexassist.errors import InputError
from lexassist.servers.kinds import is_style
from lexassist.servers.languagetool.annotated_text import AnnotatedText

MAX_CHARACTERS = 100_000
_MAX_PARAMETERS = 200
_UNENCODED_FORM = re.compile(r"text=(?P<text>.*)&language=(?P<language>[\w-]+)(?:&username=[^&]*&apiKey=[^&]*)?", re.S)


class TooLarge(InputError):
    """A request over one of the limits."""


class Language(NamedTuple):
    """With no `dialect`, the text's own spelling is followed."""

    code: str
    name: str
    dialect: str


LANGUAGES = (
    Language("en", "English", ""),
    Language("en-US", "English (US)", "us"),
    Language("en-GB", "English (GB)", "uk"),
    Language("en-AU", "English (Australian)", "uk"),
    Language("en-CA", "English (Canadian)", ""),
    Language("en-NZ", "English (New Zealand)", "uk"),
    Language("en-ZA", "English (South African)", "uk"),
)
_BY_CODE = {language.code.lower(): language for language in LANGUAGES}
_NEED_WHOLE_TEXT = {FindingKind.INCONSISTENT, FindingKind.REPEATED}


def parse_form(data: bytes, *, has_user_agent: bool = True) -> dict[str, str]:
    """LibreOffice 7.4 does not URL-encode its text, so decoding would end it at `&`, and shift offsets at `%20`.

    Its requests are known by their raw spaces, which no encoded form has, and by their lack of a User-Agent.
    """
    try:
        form = data.decode()
        if not has_user_agent and " " in form and (unencoded := _UNENCODED_FORM.fullmatch(form)):
            return unencoded.groupdict()
        return dict(parse_qsl(form, keep_blank_values=True, errors="strict", max_num_fields=_MAX_PARAMETERS))
    except ValueError as error:
        raise InputError(f"The request must be a form in UTF-8, of at most {_MAX_PARAMETERS} parameters.") from error


def rule_id(kind: FindingKind) -> str:
    return f"LEXASSIST_{kind.upper()}"


def category_id(kind: FindingKind) -> str:
    """One of LanguageTool's own categories, by which clients colour and filter their marks."""
    return "TYPOS" if kind == FindingKind.SPELLING else "STYLE" if is_style(kind) else "GRAMMAR"


@dataclass(frozen=True)
class CheckRequest:
    text: AnnotatedText
    language: Language
    is_picky: bool
    enabled: frozenset[FindingKind]  # even if the writer's preferences hide them
    disabled: frozenset[FindingKind]

    @classmethod
    def parse(cls, parameters: Mapping[str, str]) -> CheckRequest:
        """Parameters that LexAssist has no use for, such as an account's, are ignored."""
        if ("text" in parameters) == ("data" in parameters):
            raise InputError("Send either the 'text' or the 'data' parameter, in a URL-encoded form.")
        is_plain = "text" in parameters
        text = AnnotatedText.plain(parameters["text"]) if is_plain else AnnotatedText.from_json(parameters["data"])
        if len(text.reading) > MAX_CHARACTERS:
            raise TooLarge(f"The text is over the limit of {MAX_CHARACTERS:,} characters. Send it in parts.")
        if (level := parameters.get("level") or "default") not in ("default", "picky"):
            raise InputError("The 'level' parameter is either default or picky.")
        enabled, disabled = _named_kinds(parameters, "enabled"), _named_kinds(parameters, "disabled")
        if parameters.get("enabledOnly", "").lower() in ("true", "yes"):
            if not (parameters.get("enabledRules") or parameters.get("enabledCategories")):
                raise InputError("'enabledOnly' needs 'enabledRules' or 'enabledCategories'.")
            disabled |= {*FindingKind} - enabled
        # The browser add-on checks a text in both of these modes, and shows the matches of each.
        by_mode = {"textLevelOnly": {*FindingKind} - _NEED_WHOLE_TEXT, "allButTextLevelOnly": _NEED_WHOLE_TEXT}
        disabled |= by_mode.get(parameters.get("mode", ""), set())
        return cls(text, _language(parameters), level == "picky", enabled, disabled)

    def options(self, preferred: CheckOptions) -> CheckOptions:
        level = Level.THOROUGH if self.is_picky else preferred.level
        return replace(preferred, level=level, kinds=(preferred.kinds | self.enabled) - self.disabled)


def _listed(parameters: Mapping[str, str], name: str) -> list[str]:
    return [member.strip() for member in parameters.get(name, "").split(",")]


def _named_kinds(parameters: Mapping[str, str], prefix: str) -> frozenset[FindingKind]:
    rules, categories = _listed(parameters, f"{prefix}Rules"), _listed(parameters, f"{prefix}Categories")
    return frozenset(kind for kind in FindingKind if rule_id(kind) in rules or category_id(kind) in categories)


def _language(parameters: Mapping[str, str]) -> Language:
    code = parameters.get("language", "").lower().replace("_", "-")
    if code == "auto":
        variants = (_BY_CODE.get(variant.lower()) for variant in _listed(parameters, "preferredVariants"))
        return next(filter(None, variants), _BY_CODE["en"])
    if code.partition("-")[0] != "en":
        codes = ", ".join(language.code for language in LANGUAGES)
        raise InputError(f"LexAssist checks only English. Set the 'language' parameter to auto, {codes}.")
    return _BY_CODE.get(code, _BY_CODE["en"])
