"""`tieout metrics`: the catalogue of metrics, with their definitions."""

from typing import Annotated

import typer

from tieout.cli.output import JsonFlag, console, print_json
from tieout.core import metrics
from tieout.errors import TieoutError
from tieout.queries.shapes.financials import MetricJson, MetricsJson
from tieout.render.terminal.financials import print_metrics

app = typer.Typer()


@app.command("metrics", epilog="Example: tieout metrics debt")
def list_metrics(
    words: Annotated[
        list[str] | None, typer.Argument(help="Only the metrics that these words name.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the standard lines and ratios, with their definitions."""
    typed = " ".join(words or ()).lower()
    named = [metric for mention in metrics.mentions(typed) for metric in mention.metrics]
    found = [
        metric
        for metric in metrics.METRICS
        if metric.recipes or metric.formula
        if metric in named or typed in f"{metric.key} {metric.label.lower()}"
    ]
    if not found:
        raise TieoutError("No standard line has that name. See them all with: tieout metrics")
    if as_json:
        print_json(MetricsJson(metrics=[MetricJson.of(metric) for metric in found]))
    else:
        print_metrics(console(), found)
