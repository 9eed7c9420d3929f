"""What the commands do. Each controller joins a few widgets to the text, the session or the disk."""
