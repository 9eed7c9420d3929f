"""The light fit model: which of these candidates belongs in this gap? No feature can see the word written there."""

from lexassist.engine.fit.files import load_fit
from lexassist.engine.fit.model import FitModel

__all__ = ["FitModel", "load_fit"]
