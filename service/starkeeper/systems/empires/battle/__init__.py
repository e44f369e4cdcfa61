"""Fleet battles. Start reading at `turns`, which plays a round."""
