"""Reads the results of the commeval evaluator. `commeval.plots` draws them; nothing here computes a score."""

from commeval.results import Results, ResultsError, load

__all__ = ["Results", "ResultsError", "load"]
