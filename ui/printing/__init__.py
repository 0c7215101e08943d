"""Printed documents: a game lists blocks, and they flow onto as many pages as they need."""
