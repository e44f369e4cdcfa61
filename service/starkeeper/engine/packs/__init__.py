"""A whole game on paper. `assembly` puts a pack together, from what each game gives in `engine.prints.GamePack`."""
