"""Building resources, fitting models and measuring them."""
