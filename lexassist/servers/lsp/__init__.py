"""`lexassist lsp`: the Language Server Protocol, on standard input and output."""
