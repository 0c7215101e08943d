"""The command line: a thin layer over the same actions as the window.

Each command imports what it needs when it runs, so that a roll does not wait for Qt or SQL.
"""
