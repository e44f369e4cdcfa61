"""The rules that apply outside battles, and those that battles build on."""
