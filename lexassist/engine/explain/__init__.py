"""What the panel says about a list: meanings, typical partners, and reasons as whole sentences."""
