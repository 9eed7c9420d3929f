"""The desktop editor: widgets, and the controllers that join them to the worker. It holds no language logic."""
