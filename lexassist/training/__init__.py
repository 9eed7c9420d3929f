"""Building the shipped resources and models, and adapting them to a writer."""
