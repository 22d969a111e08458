"""Deals as other programs and people write them, recognised by content."""

from klondike.core.formats.reader import read_deal

__all__ = ["read_deal"]
