"""A table that is given its rows as plain values, and repaints only the cells that differ."""

from ui.widgets.grid.lines import Cell, Column, Line, heading
from ui.widgets.grid.model import Index
from ui.widgets.grid.view import Grid

__all__ = ["Cell", "Column", "Grid", "Index", "Line", "heading"]
