"""Fleet battles. `turns` drives them."""
