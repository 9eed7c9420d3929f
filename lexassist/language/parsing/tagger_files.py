"""Finding, downloading and loading spaCy's English model."""

import importlib.util
import tarfile
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexassist.errors import ModelError
from lexassist.language.threads import with_one_blas_thread
from lexassist.storage.downloads import fetch_once
from lexassist.storage.folders import downloads_folder
from lexassist.storage.transfer import RemoteFile, download_file
from lexassist.text.progress import Progress, silent

if TYPE_CHECKING:
    from spacy.language import Language

UNUSED_COMPONENTS = ["ner", "senter"]
_TOKENIZER = "lexassist.empty_tokenizer"
_NAME = "en_core_web_sm"
_RELEASE = f"{_NAME}-3.8.0"
_PACKAGE = f"spacy-model-{_RELEASE}-pyhd8ed1ab_0"
TAGGER = RemoteFile(
    "the English tagger",
    f"https://conda.anaconda.org/conda-forge/noarch/{_PACKAGE}.conda",
    12,
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    "Try again with `lexassist download`.",
)


@with_one_blas_thread
def load_pipeline(progress: Progress = silent) -> Language:
    import spacy  # slow to import, and not every command needs it
    from thinc.api import use_ops

    location = tagger_location(progress)
    spacy.util.registry.tokenizers.register(_TOKENIZER, func=lambda: _empty_tokenizer)
    overrides = {"nlp": {"tokenizer": {"@tokenizers": _TOKENIZER}}}
    try:
        with use_ops("numpy", use_blis=False):  # tagging is 50% faster with NumPy's own BLAS
            # "strings" are the words that the model was trained on, which tagging never reads.
            pipeline = spacy.load(location, exclude=[*UNUSED_COMPONENTS, "strings"], config=overrides)
        lemmas = pipeline.get_pipe("lemmatizer").lookups.get_table("lemma_index")  # type: ignore[attr-defined]
        lemmas.update({pos: frozenset(listed) for pos, listed in lemmas.items()})  # spaCy scans a list otherwise
        pipeline("Some damage shows only in use.")
    except Exception as error:  # spaCy passes on the errors of each of its file formats
        remedy = (
            f"Delete the folder {downloads_folder() / _RELEASE}"
            if isinstance(location, Path)
            else f"Uninstall the package {_NAME}"
        )
        raise ModelError(f"The English tagger is damaged. {remedy}, and it will be downloaded again.") from error
    return pipeline


def _empty_tokenizer(pipeline: Language) -> Any:
    """The model's file supplies the rules, so spaCy need not build its default ones first."""
    from spacy.tokenizer import Tokenizer

    class InterruptibleTokenizer(Tokenizer):  # type: ignore[misc]
        def add_special_case(self, string: str, substrings: Any) -> None:
            """Each return to Python lets the editor's thread run. Loading them all takes several frames."""
            super().add_special_case(string, substrings)

    return InterruptibleTokenizer(pipeline.vocab)


def has_tagger() -> bool:
    """Whether it loads with no download."""
    return bool(importlib.util.find_spec(_NAME)) or (downloads_folder() / _RELEASE).is_dir()


def tagger_location(progress: Progress = silent) -> str | Path:
    """An installed copy of the spaCy model, or else ours, which is downloaded on first use."""
    if importlib.util.find_spec(_NAME):
        return _NAME
    return fetch_once(downloads_folder() / _RELEASE, _download, progress) / "site-packages" / _NAME / _RELEASE


def _download(folder: Path, progress: Progress) -> None:
    """A conda package is a ZIP file that holds the package's files as a Zstandard-compressed tar."""
    package = folder.parent / "package.conda"
    download_file(TAGGER, package, progress)
    with (
        zipfile.ZipFile(package) as outer,
        tarfile.open(fileobj=outer.open(f"pkg-{_PACKAGE}.tar.zst"), mode="r|zst") as files,
    ):
        files.extractall(folder)
