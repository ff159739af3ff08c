"""Tables in Markdown and plots in SVG."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spacy_structpred.storage.atomic import replacing


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def percent(share: float | None) -> str:
    return "" if share is None else f"{100 * share:.1f}"


@contextmanager
def plot(path: Path, n_panels: int = 1) -> Iterator[Sequence[Any]]:
    """Yield the axes of a row of panels, which share the legend of the first."""
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(2.4 + 3.6 * n_panels, 3.4), layout="constrained")
    panels = figure.subplots(1, n_panels, squeeze=False)[0]
    yield panels
    for panel in panels:
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(alpha=0.3)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    with (
        replacing(path) as scratch,
        matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "0"}),
    ):
        figure.savefig(scratch, format="svg", metadata={"Date": None, "Creator": None})


def grouped_bars(panel: Any, groups: Sequence[str], series: Mapping[str, Sequence[float]]) -> None:
    width = 0.8 / len(series)
    for number, (name, values) in enumerate(series.items()):
        places = [group + (number + 0.5) * width - 0.4 for group in range(len(groups))]
        panel.bar(places, values, width, label=name)
    panel.set_xticks(range(len(groups)), groups, fontsize="small")
