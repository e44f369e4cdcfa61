"""Characters as text: the book's stat blocks, and rosters in CSV."""
