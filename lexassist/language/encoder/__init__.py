"""The transformer encoders: downloading, converting and running them."""
