"""Views and commands, which show anything of any game in one shape that a client can draw and act on.

A game's `views` module has `VIEWS`, which gives a `SceneView` or a `SheetView` for each kind of thing that it has.
"""
