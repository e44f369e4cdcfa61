"""OneDice Space. Page numbers are the book's."""
