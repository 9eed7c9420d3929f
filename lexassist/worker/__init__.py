"""Work that runs beside the editor: the engine's thread, downloads and training."""
