"""Runs line-numbered BASIC exactly as Microsoft's interpreters did. See docs/library.md."""

from basic.errors import ListingError
from basic.library import Result, Session, run
from basic.report import Report

__version__ = "1.0.0"
__all__ = ["ListingError", "Report", "Result", "Session", "run"]
