"""The desktop editor: widgets, and the controllers that join them to the session. It holds no language logic."""
