"""The project's own training data, which a source checkout has and the wheel does not."""

from pathlib import Path

from lexassist.errors import InputError
from lexassist.storage.folders import shipped


def training_data(name: str) -> Path:
    path = shipped(f"training_data/{name}")
    if not path.exists():
        raise InputError(f"training_data/{name} is missing. Rebuild the models from a source checkout.")
    return path
