"""Compiling with Numba, and the packed cards and records that the compiled parts share."""
