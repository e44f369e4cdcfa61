"""What a crew with no orders does. The policy is stated in docs/games/spacerock.md, and rolls no dice."""
