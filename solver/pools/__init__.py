"""The data of the shipped pools and the daily list, and the command that builds the pools."""
