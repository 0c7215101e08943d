"""The command line: a thin layer over the same actions as the window.

The parser names each command's function by an import string. A roll therefore waits for neither
Qt nor SQL, and the window does not wait for the file readers.
"""
