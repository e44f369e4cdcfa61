"""Space Rock: starship combat on a line of bands. Names in brackets are the headings of its post."""
