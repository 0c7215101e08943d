"""Data that ships with the app: rule packs, reference pages, samples, fonts and icons."""

from pathlib import Path

ROOT = Path(__file__).parent
