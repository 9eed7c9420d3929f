"""What the commands do. Each controller joins a few widgets to the text, the worker or the disk."""
