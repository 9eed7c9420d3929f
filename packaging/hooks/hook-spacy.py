"""Replaces the stock hook, which takes spaCy's tests, its sources and every language."""

import re

from PyInstaller.utils.hooks import collect_data_files, collect_entry_point, collect_submodules

UNUSED = re.compile(r"\.tests\b|\.lang\.(?!en|xx)[a-z]{2,3}\b")

# The tagger's configuration names its layers through entry points.
datas, hiddenimports = collect_entry_point("spacy_architectures")
datas += collect_data_files("spacy", includes=["**/*.cfg", "**/*.yml", "**/*.jinja"])
# Compiled modules hide their imports.
for package in ("spacy", "spacy_legacy", "srsly", "preshed", "cymem", "murmurhash", "blis"):
    hiddenimports += collect_submodules(package, lambda module: not UNUSED.search(module))
