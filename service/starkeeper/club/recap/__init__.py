"""A game night's recap. `past` and `told` read the store, `chronicle` gathers the facts, and `writing` words them."""
