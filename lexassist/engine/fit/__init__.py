"""The lexical-choice model: which of these candidates belongs in this gap? No feature sees the written word."""
