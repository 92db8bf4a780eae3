"""The figures. Each function draws on the matplotlib Axes that it is given, and changes no global setting."""

from commeval.plots.comparison import heat_map
from commeval.plots.frontiers import PLANES, pareto, two_fq
from commeval.plots.matches import f1_distributions, precision_recall, shared_scale
from commeval.plots.profiles import profile
from commeval.plots.studies import against, held_out
from commeval.plots.style import STYLE
from commeval.plots.timings import time_by_phase

__all__ = [
    "PLANES",
    "STYLE",
    "against",
    "f1_distributions",
    "heat_map",
    "held_out",
    "pareto",
    "precision_recall",
    "profile",
    "shared_scale",
    "time_by_phase",
    "two_fq",
]
