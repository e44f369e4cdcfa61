"""The rules between challenges, and those that challenges build on."""
