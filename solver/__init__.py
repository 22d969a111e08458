"""The compiled search and what is built on it: hints, review, pools and vetting."""
