"""DOCX and ODT: zip packages of XML, read as lines of atoms and patched a paragraph at a time."""
