"""Space Rock: starship combat on a line of bands.

A name in brackets, such as (Hazards), is a heading of its blog post.
"""
