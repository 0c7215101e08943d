"""The window around the games. It knows them only through the registries."""
