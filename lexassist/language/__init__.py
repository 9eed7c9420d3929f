"""What is known about English, independent of any document: parsing, words, corpus counts, wording and encoders."""
