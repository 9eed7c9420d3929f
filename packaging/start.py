"""Sets LexAssist up in `.venv` beside this folder, then opens the editor or, with `--test`, runs the tests.

It needs only Python 3.11 or newer. Further arguments go to `lexassist` or to pytest.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def step(command, failure):
    if subprocess.call([str(part) for part in command], stdout=sys.stderr):
        print(f"lexassist: {failure}", file=sys.stderr)
        sys.exit(2)


def set_up(extras):
    # The stamp is written last, so an interrupted install runs again.
    stamp = ENVIRONMENT / f"installed{extras}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing LexAssist and its libraries into .venv. This takes a few minutes, once.", file=sys.stderr)
    step([sys.executable, "-m", "venv", ENVIRONMENT], "Python's venv module failed. On Debian, install python3-venv.")
    os.environ.setdefault("PIP_RETRIES", "2")  # offline, pip's five take many seconds for each library
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}{extras}"]
    step(install, "The libraries could not be installed. Check the internet connection and run this again.")
    stamp.write_text(wanted)


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("lexassist: Python 3.11 or newer is needed.")
    if arguments[:1] == ["--test"]:
        set_up("[dev]")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    set_up("")
    return subprocess.call([str(PYTHON), "-m", "lexassist", *(arguments or ["edit", "--sample"])])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
