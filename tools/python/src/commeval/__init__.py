"""Reads and draws the results of the commeval evaluator."""
