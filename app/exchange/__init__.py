"""Formats for getting things in and out: our JSON, Markdown, and other people's files."""
