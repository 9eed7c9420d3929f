"""How opening, typing and saving grow with the size of a document, in each format.

    python benchmarks/formats.py [--pages 500]

The documents are generated, at 500 words a page. Each is timed at a tenth of its size too, so a ratio near 10 means
that the step is linear.
"""

import argparse
import io
import random
import tempfile
import time
import zipfile
from pathlib import Path

from lexassist.formats import open_document
from lexassist.text.edits import Edit

WORDS = "the a of and to in harbour boat crew tide rope morning island letter quiet large came left spoke slept"
PARAGRAPHS_A_PAGE = 5
PHRASES_A_PARAGRAPH = 10
EDITS_A_PAGE = 2
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ODF = "urn:oasis:names:tc:opendocument:xmlns"


def paragraphs(pages):
    generator = random.Random(0)
    return [
        [" ".join(generator.choices(WORDS.split(), k=10)) + "." for _ in range(PHRASES_A_PARAGRAPH)]
        for _ in range(pages * PARAGRAPHS_A_PAGE)
    ]


def zipped(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def source(emphasis):
    return lambda text: "\n\n".join("\n".join([emphasis % first, *rest]) for first, *rest in text).encode()


def docx(text):
    """A run with its own properties for every ten words, as a much revised file has."""
    properties = '<w:rPr><w:sz w:val="24"/><w:lang w:val="en-GB"/></w:rPr>'
    run = f'<w:r w:rsidR="00A1">{properties}<w:t xml:space="preserve">%s </w:t></w:r>'
    body = "".join(f"<w:p>{''.join(run % phrase for phrase in phrases)}</w:p>" for phrases in text)
    relation = f'<Relationship Id="a" Type="{RELATIONS}/officeDocument" Target="word/document.xml"/>'
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{relation}</Relationships>",
            "word/document.xml": f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>',
        }
    )


def odt(text):
    span = '<text:span text:style-name="T1">%s </text:span>'
    body = "".join(f"<text:p>{''.join(span % phrase for phrase in phrases)}</text:p>" for phrases in text)
    content = f"<office:body><office:text>{body}</office:text></office:body>"
    namespaces = f'xmlns:office="{ODF}:office:1.0" xmlns:text="{ODF}:text:1.0"'
    return zipped({"content.xml": f"<office:document-content {namespaces}>{content}</office:document-content>"})


FORMATS = {".txt": source("_%s_"), ".md": source("*%s*"), ".tex": source("\\emph{%s}"), ".docx": docx, ".odt": odt}


def seconds(step, repeats=3):
    """The shortest of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        step()
        times.append(time.perf_counter() - start)
    return min(times)


def measure(path, pages):
    path.write_bytes(FORMATS[path.suffix](paragraphs(pages)))
    timings = {"open and find the prose": seconds(lambda: open_document(path).prose())}
    document = open_document(path)
    document.prose()
    middle = len(document.text) // 2

    def type_a_letter():
        document.edit([Edit(middle, middle, "x")])

    timings["a keystroke"] = seconds(type_a_letter, 20)
    timings["prose after it"] = seconds(lambda: (type_a_letter(), document.prose()), 20)
    places = random.Random(1).sample(range(len(document.text)), pages * EDITS_A_PAGE)
    document.edit([Edit(place, place, "x") for place in places])
    timings[f"save with {EDITS_A_PAGE} edits a page"] = seconds(document.save)
    return timings


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=500)
    pages = parser.parse_args().pages
    print(f"| Format | Step | {pages} pages, ms | Ratio to {pages // 10} pages |\n| --- | --- | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        for suffix in FORMATS:
            small, large = (measure(Path(folder, f"book{suffix}"), size) for size in (pages // 10, pages))
            for step, time_taken in large.items():
                print(f"| {suffix} | {step} | {1000 * time_taken:.2f} | {time_taken / small[step]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
