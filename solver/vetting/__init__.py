"""Solving many deals on workers, in this machine or in a cluster."""

VET_BUDGET = 1_000_000
