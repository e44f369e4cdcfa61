"""The rules that apply outside fights, and those that fights build on."""
