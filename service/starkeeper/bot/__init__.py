"""The Discord bot. It is a client of the server's public HTTP API, and has no code for any one game.

The bot reads everything that it posts in a channel with a spectator's key, so a channel cannot show a secret. It
uses a member's own key only for replies that are private to that member.
"""
