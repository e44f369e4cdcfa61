"""The rules between scenes, and those that scenes build on."""
