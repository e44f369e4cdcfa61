"""The Adventure System: red and green dice, the roles, and their challenges."""
