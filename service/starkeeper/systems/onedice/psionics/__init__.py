"""Psionics (pp.106-114): the powers, what they do, and what they do to their users."""
