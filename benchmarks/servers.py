"""The servers beside the Python API, and the marks that a client gets when it sends a paragraph at a time.

    python benchmarks/servers.py speed FILE [--model M]       a warm request for one paragraph, as a ratio
    python benchmarks/servers.py marks FILE... [--model M]    marks of single paragraphs against the whole file's

`speed` gives each paragraph, new to all of them, to the API and to both servers in turn. `serve` is compared with
`check` and its suggestions. `lsp` is timed from a change to its diagnostics, and compared with the same edit
of an `Analysis`.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from lexassist import Assistant, open_document
from lexassist.formats import plain_prose
from lexassist.servers.languagetool.checker import SUGGESTIONS
from lexassist.storage.folders import downloads_folder
from lexassist.text.paragraphs import read_block

WARM_UP, TIMED, FEWEST_WORDS = 5, 40, 40  # paragraphs, paragraphs, words


def paragraphs_of(path):
    return [paragraph.text for _, block in open_document(path).prose().blocks for paragraph in read_block(block)]


def start(command, model, home):
    environment = os.environ | {"LEXASSIST_HOME": str(home)}
    arguments = [sys.executable, "-m", "lexassist", *command, "--model", model]
    return subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


class HttpClient:
    def __init__(self, process):
        self.address = urlsplit(process.stdout.readline().split()[-1].decode()).netloc

    def check(self, text):
        connection = HTTPConnection(self.address)  # a new one for each request, as LibreOffice makes
        connection.request("POST", "/v2/check", urlencode({"text": text, "language": "en"}))
        return json.load(connection.getresponse())["matches"]


class LspClient:
    URI = "untitled:paragraph"

    def __init__(self, process):
        self.process, self.versions = process, count(1)
        self.send("initialize", {"processId": None, "rootUri": None, "capabilities": {}}, id=1)
        document = {"uri": self.URI, "languageId": "plaintext", "version": 0, "text": ""}
        self.send("textDocument/didOpen", {"textDocument": document})

    def send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self):
        headers = dict(line.split(b": ") for line in iter(self.process.stdout.readline, b"\r\n"))
        return json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))

    def check(self, text, marks):
        """Diagnostics may come in parts, so wait until there are as many as the API has."""
        document = {"uri": self.URI, "version": next(self.versions)}
        self.send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        while True:
            message = self.receive()
            if message.get("method") == "window/showMessage":
                sys.exit(message["params"]["message"])
            params = message.get("params", {})
            if params.get("version") == document["version"] and len(params["diagnostics"]) >= marks:
                return params["diagnostics"]


def marks_after_edit(analysis, text):
    """As in an editor, the document's error rate holds through the edit."""
    analysis.update(plain_prose(text))
    analysis.finish()
    return analysis.findings()


def timed(times, function, *arguments, **options):
    started = time.perf_counter()
    result = function(*arguments, **options)
    times.append(time.perf_counter() - started)
    return result


def speed(path, model, timed_paragraphs):
    paragraphs = [text for text in dict.fromkeys(paragraphs_of(path)) if len(text.split()) >= FEWEST_WORDS]
    # Separately loaded, so that neither finds the other's work in a cache.
    with_lists, marks_only = Assistant(model), Assistant(model).analyse("")
    times = {name: [] for name in ("API with suggestions", "serve", "API, marks only", "lsp")}
    with tempfile.TemporaryDirectory() as folder:  # a home with none of the user's preferences
        (Path(folder) / "models").symlink_to(downloads_folder(), target_is_directory=True)
        processes = [start(["serve", "--port", "0"], model, folder), start(["lsp"], model, folder)]
        try:
            http, lsp = HttpClient(processes[0]), LspClient(processes[1])
            for text in paragraphs[: WARM_UP + timed_paragraphs]:
                findings = timed(times["API with suggestions"], with_lists.check, text, top=SUGGESTIONS)
                matches = timed(times["serve"], http.check, text)
                marks = timed(times["API, marks only"], marks_after_edit, marks_only, text)
                timed(times["lsp"], lsp.check, text, len(marks))
                assert len(findings) == len(matches)
        finally:
            for process in processes:
                process.terminate()
                process.wait()
    for server, api in (("serve", "API with suggestions"), ("lsp", "API, marks only")):
        own, base = times[server][WARM_UP:], times[api][WARM_UP:]
        ratio = statistics.median(one / other for one, other in zip(own, base, strict=True))
        print(
            f"{server}: {1000 * statistics.median(own):.1f} ms; {api}: {1000 * statistics.median(base):.1f} ms; "
            f"median ratio {ratio:.2f}; ratio of totals {sum(own) / sum(base):.2f}; {len(own)} paragraphs"
        )


def marks(paths, model):
    """`serve` calls `check` on each request's text, so this calls it directly."""
    assistant, words = Assistant(model), 0
    whole, apart, both = Counter(), Counter(), Counter()
    for paragraphs in map(paragraphs_of, paths):
        together = {(f.start, f.kind) for f in assistant.check("\n\n".join(paragraphs), top=0)}
        alone, offset = set(), 0
        for text in paragraphs:
            alone |= {(offset + f.start, f.kind) for f in assistant.check(text, top=0)}
            offset, words = offset + len(text) + 2, words + len(text.split())
        for counts, found in ((whole, together), (apart, alone), (both, together & alone)):
            counts.update(kind for _, kind in found)
    print(f"Marks in {words:,} words: whole file, a paragraph at a time, both")
    for kind in sorted(whole | apart):
        print(f"{kind:14}{whole[kind]:6}{apart[kind]:6}{both[kind]:6}")
    print(f"{'per 1,000':14}" + "".join(f"{1000 * counts.total() / words:6.1f}" for counts in (whole, apart, both)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["speed", "marks"])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--model", default="full")
    parser.add_argument("--paragraphs", type=int, default=TIMED, help="how many `speed` times")
    given = parser.parse_args()
    if given.what == "speed":
        speed(given.files[0], given.model, given.paragraphs)
    else:
        marks(given.files, given.model)
