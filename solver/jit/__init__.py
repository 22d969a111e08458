"""Compiling with Numba, and the packed cards and model that the compiled parts share."""
