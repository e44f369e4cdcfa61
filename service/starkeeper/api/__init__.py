"""The one call path, from a parsed request to its reply. Both transports and the command line use it."""
