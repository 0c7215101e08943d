"""One attack, step by step. Nothing here is stored until the GM applies it.

`Progress` holds the dice and the GM's rulings, and `Attack` works out all that follows from them.
"""
