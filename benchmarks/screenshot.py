"""Make docs/editor.png: the real editor on the sample text, with the real engine's answer.

python benchmarks/screenshot.py [--model full] [--theme dark] [--word substance] [-o FILE]
"""

import argparse
import os
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("QT_SCALE_FACTOR", "1.5")

from editor_session import click, editor, pause, seconds_until

from lexassist.gui.controllers.tour import sample_document


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="full")
    parser.add_argument("--theme", default="light")
    parser.add_argument("--word", default="substance")
    parser.add_argument("-o", "--output", default=Path(__file__).parents[1] / "docs/editor.png")
    arguments = parser.parse_args()
    with editor(sample_document(), model=arguments.model, theme=arguments.theme) as window:
        window.resize(1280, 760)
        window.parts.splitter.setSizes([840, 440])
        seconds_until(window, lambda: window.analysis.is_fresh)
        click(window, window.parts.buffer.text.index(arguments.word) + 1)
        window.parts.word_view.list.setFocus()
        pause(0.3)
        if not window.grab().save(str(arguments.output)):
            raise SystemExit(f"{arguments.output} could not be written.")


if __name__ == "__main__":
    main()
