"""The light fit model: which of these candidates belongs in this gap? No feature can see the word written there."""
