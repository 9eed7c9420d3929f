"""The bundle's entry point."""

import os

from lexassist.cli import main

# joblib starts its workers with `python -m`, which a bundle cannot run.
os.environ["JOBLIB_MULTIPROCESSING"] = "0"
main()
