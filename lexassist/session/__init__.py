"""What the editor and the servers share: the engine's thread, open documents, and the writer's marks and ignores."""
