"""Finds and unpacks the files of an input, and tells their formats."""
