"""The max-ent model, the scorers fitted with it, their calibration, and scores as reasons."""
