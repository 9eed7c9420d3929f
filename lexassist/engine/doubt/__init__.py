"""Whether each word is the one that was meant: the sweep, rivals, the doubt model and corrections."""
