"""Vetting: solving many deals, saving the verdicts and reporting them."""

from klondike.frontends.app.vetting.api import vet

__all__ = ["vet"]
