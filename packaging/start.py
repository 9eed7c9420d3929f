"""Sets LexAssist up in `.venv` beside this folder, then opens the editor or, with `--test`, runs the tests.

It needs only Python. Further arguments go to `lexassist` or to pytest.
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The newest Python for which every library has a build. ONNX Runtime has none for a later one yet.
WORKING_VERSION = (ROOT / ".python-version").read_text("utf-8").strip()
# With no wheel, pip would try to compile a library and fail many minutes later. breame is plain Python, and has none.
WHEELS_ONLY = ["--only-binary=:all:", "--no-binary=breame"]
UNREACHABLE = re.compile(r"after connection broken by|Could not fetch URL|ConnectionError|ProxyError|timed out")
NO_WHEEL = re.compile(
    r"No matching distribution found for ([\w.-]+)|Package '([\w.-]+)' requires a different Python|ResolutionImpossible"
)


def fail(message):
    print(f"lexassist: {message}", file=sys.stderr)
    sys.exit(2)


def why_install_failed(output):
    """The cause and the remedy, from what pip printed. Offline, pip also says that it found no distribution."""
    if "No space left on device" in output:
        return "The disk is full. Free 2 GB and run this again."
    if UNREACHABLE.search(output):
        return "The package index could not be reached. Check the internet connection or proxy and run this again."
    if missing := NO_WHEEL.search(output):
        return (
            f"{missing[1] or missing[2] or 'A library'} has no release for Python {platform.python_version()} on "
            f"{platform.system()} {platform.machine()}. Run this again with a 64-bit Python {WORKING_VERSION}."
        )
    return "The libraries could not be installed, for the reason that pip gives above."


def make_environment():
    """venv would keep the interpreter of an earlier attempt, so one of another version is cleared."""
    settings = ENVIRONMENT / "pyvenv.cfg"
    version = rf"^version\w* = {sys.version_info.major}\.{sys.version_info.minor}\b"
    is_other = settings.exists() and not re.search(version, settings.read_text("utf-8"), re.MULTILINE)
    if subprocess.call([sys.executable, "-m", "venv", *["--clear"] * is_other, str(ENVIRONMENT)], stdout=sys.stderr):
        fail("Python's venv module failed. On Debian, install python3-venv.")


def set_up(extras):
    # The stamp is written last, so an interrupted install runs again.
    stamp = ENVIRONMENT / f"installed{extras}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing LexAssist and its libraries into .venv. This takes a few minutes, once.", file=sys.stderr)
    make_environment()
    os.environ.setdefault("PIP_RETRIES", "2")  # offline, pip's five take many seconds for each library
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", *WHEELS_ONLY, "--editable", f"{ROOT}{extras}"]
    pip = subprocess.run(install, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if pip.returncode:
        print(pip.stdout, end="", file=sys.stderr)
        fail(why_install_failed(pip.stdout))
    stamp.write_text(wanted)


def working_python():
    """The command that starts `WORKING_VERSION`, or None if that is not installed."""
    for command in ([f"python{WORKING_VERSION}"], ["py", f"-{WORKING_VERSION}"]):
        if shutil.which(command[0]) and not subprocess.run([*command, "-c", ""], capture_output=True).returncode:
            return command
    return None


def main(arguments):
    wanted = tuple(map(int, WORKING_VERSION.split(".")))
    if sys.version_info[:2] != wanted and (python := working_python()):
        return subprocess.call([*python, __file__, *arguments])
    if sys.version_info[:2] < wanted:
        fail(f"This is Python {platform.python_version()}. Run this again with Python {WORKING_VERSION}.")
    if arguments[:1] == ["--test"]:
        set_up("[dev]")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    set_up("")
    return subprocess.call([str(PYTHON), "-m", "lexassist", *(arguments or ["edit", "--sample"])])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
