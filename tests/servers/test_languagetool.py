"""LanguageTool's API over real HTTP, against a server that each test starts on a free loopback port."""

import json
import logging
import random
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from lexassist import Assistant, CheckOptions, Level, apply_edits
from lexassist.engine.results import Finding, FindingKind, Suggestion, SuggestionKind
from lexassist.servers.languagetool.annotated_text import AnnotatedText, TextPart
from lexassist.servers.languagetool.request import MAX_CHARACTERS, CheckRequest
from lexassist.servers.languagetool.response import check_json
from lexassist.servers.languagetool.server import MAX_BODY_BYTES, LanguageToolServer
from lexassist.servers.preferences import StoredPreferences
from lexassist.session.jobs import Dispatcher, join_threads
from lexassist.session.worker import Worker
from lexassist.storage.marks import set_always_ignored
from lexassist.storage.settings import Settings, save_settings
from lexassist.text.edits import Edit

SLIP = "We recieve the post."
FORM = urlencode({"text": SLIP, "language": "en-US"})


@pytest.fixture
def server(assistant, monkeypatch):
    monkeypatch.setattr("lexassist.engine.assistant.Assistant", lambda *_, **__: copy(assistant))  # loaded only once
    worker = Worker(Dispatcher.immediate())
    server = LanguageToolServer(worker, 0, StoredPreferences(worker, {"model": "light"}, print).refresh)
    server.port = server.server_address[1]
    worker.start()
    server.start()
    yield server
    server.stop()
    worker.stop()
    assert join_threads(120)


def send(port, body=FORM, headers=None, path="/v2/check", method="POST"):
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.text = response.read().decode()
        return response
    finally:
        connection.close()


def matches(server, **parameters):
    response = send(server.port, urlencode({"language": "en"} | parameters))
    assert response.status == 200, response.text
    return json.loads(response.text)["matches"]


def split(text, place):
    """The text before, in and after a match, counted in UTF-16 units as a client does."""
    units, start, end = text.encode("utf-16-le"), 2 * place["offset"], 2 * (place["offset"] + place["length"])
    return [part.decode("utf-16-le") for part in (units[:start], units[start:end], units[end:])]


def fixed(text, match, choice=0):
    before, _, after = split(text, match)
    return before + match["replacements"][choice]["value"] + after


def words(server, text, **parameters):
    return [split(text, match)[1] for match in matches(server, text=text, **parameters)]


def test_a_match_has_the_published_fields_and_utf16_offsets(server):
    text = "🙂🙂 Good day.\r\n\r\nWe recieve 50% & more + tax. Then we rest."
    (match,) = matches(server, text=text)
    assert split(text, match)[1] == split(match["context"]["text"], match["context"])[1] == "recieve"
    assert fixed(text, match) == text.replace("recieve", "receive")
    assert match["sentence"] == "We recieve 50% & more + tax."
    assert match["message"]
    assert (match["rule"]["issueType"], match["rule"]["category"]["id"]) == ("misspelling", "TYPOS")
    answer = json.loads(send(server.port, None, path=f"/v2/check?{FORM}", method="GET").text)
    assert (answer["software"]["apiVersion"], answer["language"]["code"], len(answer["matches"])) == (1, "en-US", 1)
    languages = json.loads(send(server.port, None, path="/v2/languages", method="GET").text)
    assert {"name": "English (GB)", "code": "en", "longCode": "en-GB"} in languages
    assert matches(server, text="") == matches(server, data='{"annotation": []}') == []


def test_the_unencoded_text_of_libreoffice_7_4_is_taken_as_it_is(server):
    text = "About 50%de of “R&D” + a%20b &language=de, we recieve it."
    (match,) = json.loads(send(server.port, f"text={text}&language=en-US".encode()).text)["matches"]
    assert split(text, match)[1] == "recieve"
    by_hand = send(server.port, "text=We%20recieve it&level=picky&language=en", {"User-Agent": "curl"})
    assert json.loads(by_hand.text)["matches"][0]["offset"] == 3


def test_markup_is_skipped_counted_and_kept(server):
    parts = [
        {"markup": "<h1 id='teh🙂'>"},
        {"text": "A day"},
        {"markup": "</h1><p>", "interpretAs": "\n\n"},
        {"text": "It was a "},
        {"markup": "<b>"},
        {"text": "excelent"},
        {"markup": "</b>"},
        {"text": " plan to "},
        {"markup": "<code/>", "interpretAs": "recieve"},
        {"text": " it."},
    ]
    source = "".join(part.get("text") or part["markup"] for part in parts)
    (match,) = matches(server, data=json.dumps({"annotation": parts}))
    assert fixed(source, match) == source.replace("a <b>excelent", "an <b>excellent")
    assert len(matches(server, data=json.dumps({"text": SLIP + " \ud83d"}))) == 1


def test_an_extra_word_beside_markup_can_be_deleted(server):
    parts = [{"text": "We counted the "}, {"markup": "<b>"}, {"text": "the birds"}, {"markup": "</b>"}, {"text": "."}]
    (match,) = matches(server, data=json.dumps({"annotation": parts}))
    assert fixed("We counted the <b>the birds</b>.", match) == "We counted the <b>birds</b>."


@pytest.mark.parametrize(
    ("text", "span", "edit"),
    [
        ("She lay listening the wind.", (8, 17), Edit(17, 17, " to")),
        ("This is important news.", (8, 17), Edit(8, 8, "an ")),
        ("We saw the the sea.", (11, 14), Edit(10, 14, "")),
        ("So we left.", (0, 2), Edit(0, 3, "")),
        ("We ran in order to win.", (10, 15), Edit(7, 18, "to")),
    ],
)
def test_an_edit_that_inserts_deletes_or_reaches_past_its_finding_is_one_replacement(text, span, edit):
    suggestion = Suggestion(edit.text, edit.text, SuggestionKind.CORRECTION, 1, 0, (), edit)
    finding = Finding(*span, text[slice(*span)], FindingKind.DOUBTFUL, None, "Why.", suggestions=(suggestion,))
    (match,) = check_json(CheckRequest.parse({"text": text, "language": "en"}), [finding])["matches"]
    assert fixed(text, match) == apply_edits(text, [edit])
    assert match["replacements"][0]["value"].strip()
    assert finding.word in split(text, match)[1]


def test_an_edit_of_annotated_text_makes_the_same_reading_and_loses_no_markup():
    choose, made = random.Random(3), 0
    for _ in range(500):
        choices = [TextPart(words, words, False) for words in ("one ", "two", " ")] + [TextPart("<b>", "", True)]
        text = AnnotatedText([*choose.choices([*choices, TextPart("<br>", "\n", True)], k=6), choices[0]])
        start, end = sorted(choose.choices(range(len(text.reading) + 1), k=2))
        edit = Edit(start, end, choose.choice(["", "six", "two six"]))
        if edits := text.edits_of_source(edit):
            made += 1
            source = apply_edits(text.source, edits)
            assert source.replace("<b>", "").replace("<br>", "\n") == apply_edits(text.reading, [edit])
            assert source.count("<") == text.source.count("<")
    assert made > 100


def test_the_writer_s_ignores_glossary_and_preferences_apply_at_once(server, tmp_path):
    text, glossary = "We recieve the parcel in seperate rooms.", tmp_path / "glossary.csv"
    assert words(server, text) == ["recieve", "seperate"]
    glossary.write_text("Word,Preferred\nparcel,package\n")
    save_settings(Settings(glossary=str(glossary)))
    set_always_ignored("seperate", True)
    assert words(server, text) == ["recieve", "parcel"]
    assert words(server, text, disabledRules="OTHER,LEXASSIST_GLOSSARY") == ["recieve"]
    assert words(server, text, enabledCategories="STYLE", enabledOnly="true") == ["parcel"]
    save_settings(Settings(glossary=str(glossary), hidden_kinds=("glossary",)))
    assert words(server, text) == ["recieve"]


def test_the_language_sets_the_dialect_unless_the_writer_chose_one(server):
    def first(**parameters):
        return matches(server, text="We like its colur.", **parameters)[0]["replacements"][0]["value"]

    assert (first(language="en-US"), first(language="en-GB")) == ("color", "colour")
    assert first(language="auto", preferredVariants="de-DE,en-GB") == "colour"
    save_settings(Settings(dialect="uk"))
    assert first(language="en-US") == "colour"
    picky = CheckRequest.parse({"text": "", "language": "en", "level": "picky"})
    assert picky.options(CheckOptions()).level == Level.THOROUGH


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8081"}, 200),
        ({"Origin": "moz-extension://0a1b-2c", "Sec-Fetch-Site": "cross-site"}, 200),
        ({"Host": "page.example"}, 403),
        ({"Host": "localhost.page.example"}, 403),
        ({"Origin": "https://page.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Referer": "https://page.example/"}, 403),
    ],
)
def test_only_programs_on_this_computer_are_answered(server, headers, status):
    assert server.server_address[0] == "127.0.0.1"
    for method, body in (("POST", FORM), ("OPTIONS", None)):
        response = send(server.port, body, headers, method=method)
        assert response.status == status
        assert response.getheader("Access-Control-Allow-Origin") == (headers.get("Origin") if status == 200 else None)


def test_bad_requests_are_refused_with_the_cause_and_never_reach_the_engine_or_a_log(server, monkeypatch, capfd):
    def data(value):
        return urlencode({"language": "en", "data": value})

    monkeypatch.setattr(server.checker, "submit", pytest.fail)
    for body, headers, status, cause in [
        ("language=en", {}, 400, "'text'"),
        (FORM + "&data={}", {}, 400, "either"),
        ("text=Secret", {}, 400, "'language'"),
        ("text=Secret&language=de-DE", {}, 400, "English"),
        ("text=Secret%FF&language=en", {}, 400, "UTF-8"),
        (FORM + "&level=high", {}, 400, "'level'"),
        (data("{Secret"), {}, 400, "JSON"),
        (data("[" * 100_000), {}, 400, "JSON"),
        (data('{"annotation": [{"text": 1}]}'), {}, 400, "strings"),
        (data('{"annotation": [{"markup": "a", "interpretAs": 1}]}'), {}, 400, "strings"),
        (FORM, {"Content-Length": "-1"}, 400, "Content-Length"),
        (FORM, {"Content-Length": "9" * 5000}, 413, "limit"),
        ("language=en&text=" + "a" * (MAX_CHARACTERS + 1), {}, 413, "100,000"),
        ("a" * 3 * MAX_BODY_BYTES, {}, 413, "limit"),
    ]:
        response = send(server.port, body, headers)
        assert (response.status, cause in response.text) == (status, True), response.text
    assert send(server.port, path="/Secret").status == 404
    with socket.create_connection(server.server_address) as raw:
        raw.sendall(b"Secret words here now\r\n\r\n")
        assert raw.recv(100).startswith(b"HTTP/1.1 400")
    assert capfd.readouterr() == ("", "")


def test_a_failure_of_the_engine_is_logged_without_the_text(server, monkeypatch, caplog):
    with monkeypatch.context() as patched, caplog.at_level(logging.DEBUG):
        patched.setattr(Assistant, "check", lambda _, text, *__: {}[text])
        assert send(server.port).status == 500
    assert "KeyError" in caplog.text
    assert "recieve" not in caplog.text
    assert words(server, SLIP) == ["recieve"]


def test_eight_clients_at_once_get_what_the_python_api_gives(server, assistant):
    slips = ["recieve", "beleive", "acheive", "seperate", "percieve", "decieve", "retreive", "releive"]
    texts = [f"{'🙂' * n} On day {n} we {slip} the results." for n, slip in enumerate(slips)]
    texts[0] = "\n\n".join(f"On day {day} the boats come home to the bay." for day in range(80)) + "\n\n" + texts[0]
    expected = [
        [
            apply_edits(text, [finding.suggestions[0].edit])
            for finding in assistant.check(text, top=5)
            if finding.suggestions
        ]
        for text in texts
    ]

    def client(text):
        return [[fixed(text, each) for each in matches(server, text=text) if each["replacements"]] for _ in range(3)]

    with ThreadPoolExecutor(8) as clients:
        assert list(clients.map(client, texts)) == [[answer] * 3 for answer in expected]
    assert all(expected)


def test_a_request_that_its_client_has_dropped_is_never_checked(server, monkeypatch):
    checked, is_busy, dropped = [], threading.Event(), threading.Event()
    check, submit = Assistant.check, server.checker.submit

    def slow_check(self, text, *arguments):
        checked.append(text)
        is_busy.set()
        assert dropped.wait(120)
        return check(self, text, *arguments)

    def watched_submit(request):
        future = submit(request)
        future.add_done_callback(lambda _: dropped.set())
        return future

    monkeypatch.setattr(Assistant, "check", slow_check)
    monkeypatch.setattr(server.checker, "submit", watched_submit)
    with ThreadPoolExecutor(1) as other:
        first = other.submit(words, server, SLIP)
        assert is_busy.wait(120)
        impatient = HTTPConnection(*server.server_address)
        impatient.request("POST", "/v2/check", "language=en&text=Stale")
        impatient.close()
        assert first.result() == ["recieve"]
    assert words(server, "The last.") == []
    assert checked == [SLIP, "The last."]


def test_the_command_prints_its_address_and_names_a_port_in_use():
    command = [sys.executable, "-m", "lexassist", "serve", "--model", "light", "--port"]
    with subprocess.Popen([*command, "0"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = process.stdout.readline().removeprefix("Serving at http://127.0.0.1:").removesuffix("/v2\n")
            assert "receive" in send(int(port)).text
            second = subprocess.run([*command, port], capture_output=True, text=True, check=False)
        finally:
            process.terminate()
        assert process.communicate() == ("", "")
    assert second.returncode == 2
    assert f"Port {port} cannot be used" in second.stderr
