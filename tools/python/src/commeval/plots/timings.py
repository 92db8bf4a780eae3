"""Where a run's time went."""

from matplotlib.axes import Axes

from commeval.plots import style
from commeval.results import Results


def time_by_phase(ax: Axes, results: Results) -> None:
    """A bar for each phase's mean over the ranks, and a line from the fastest rank to the slowest."""
    phases = results.table("timings")
    places = range(len(phases))
    ax.barh(places, phases["seconds"], height=0.65, color=style.COLOURS[5])
    ax.hlines(places, phases["seconds_min"], phases["seconds_max"], color=style.INK, linewidth=1)
    for place, mean, slowest in zip(places, phases["seconds"], phases["seconds_max"], strict=True):
        text = f"{mean * 1000:.1f} ms" if mean < 0.1 else f"{mean:,.2f} s"
        ax.annotate(text, (slowest, place), (4, 0), textcoords="offset points", va="center", fontsize="small")
    ax.set_yticks(places, phases["phase"].str.replace("_", " "))
    ax.tick_params(axis="y", length=0)
    ax.margins(x=0.15)
    ax.set(xlabel="Seconds", ylim=(len(phases) - 0.4, -0.6))
