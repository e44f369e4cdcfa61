"""The role challenges. `games` holds the rules of all seventeen, and `turns` fits them to the engine."""
