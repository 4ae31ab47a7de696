"""kbp events"""

import json
import sys
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import kbp
from kbp.cli.common import AsJson, Out, Renames, Seed, Template, group, renamed
from kbp.cli.output import print_table, printable
from kbp.progress import counted, log

if TYPE_CHECKING:
    from kbp.events.filling import Fill
    from kbp.events.scoring import Score

app = group("Fill event templates, such as who operated a crashed plane and how many died.")

Model = Annotated[str | None, typer.Option(metavar="NAME", help="Such as majority, local, pipeline, searn or pooled.")]
Aggregate = Annotated[str | None, typer.Option(metavar="NAME", help="exhaustive, max or noisy-or (the default).")]
Threshold = Annotated[float | None, typer.Option(help="The least confidence for any slot, in place of the tuned ones.")]
MaxDocuments = Annotated[int | None, typer.Option(metavar="N", min=1, help="Learn from at most N documents an event.")]


@app.command()
def label(template: Template) -> None:
    """Label mentions by joining the known events to their text."""
    with kbp.KnowledgeBase() as kb:
        print_table(["slot", "votes"], kb.label_events(template).items())


@app.command()
def train(
    template: Template,
    model: Model = None,
    seed: Seed = 0,
    max_documents: MaxDocuments = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Searn's iterations, epochs, beta or c. May be repeated."),
    ] = None,
) -> None:
    """Train a model on the labels, and tune its thresholds."""
    if not all("=" in setting for setting in settings or []):
        raise typer.BadParameter("give NAME=VALUE, such as beta=0.5", param_hint="--set")
    chosen = dict(setting.split("=", 1) for setting in settings or [])
    with kbp.KnowledgeBase() as kb:
        trained = kb.train_events(template, model=model, seed=seed, max_documents=max_documents, settings=chosen)
    print(f"{trained.name}: trained on {counted(len(trained.events), 'event')}")


@app.command()
def fill(
    template: Template,
    queries: Annotated[Path, typer.Argument(metavar="QUERIES", help="A table with event, the key, or both.")],
    out: Out = None,
    model: Model = None,
    aggregate: Aggregate = None,
    threshold: Threshold = None,
    renames: Renames = None,
    show: Annotated[bool, typer.Option("--show", help="Print readable templates instead of JSON Lines.")] = False,
) -> None:
    """Fill the template for each query, with evidence."""
    from kbp.formats.files import json_line

    with kbp.KnowledgeBase() as kb:
        fills = kb.fill_events(
            template, queries, out=out, model=model, aggregate=aggregate, threshold=threshold, renames=renamed(renames)
        )
    if show:
        print_fills(fills)
    elif not out:
        sys.stdout.writelines(json_line(fill.as_json()) for fill in fills)
    log.info("Filled %s for %s", counted(len(fills), "value"), counted(len({fill.event for fill in fills}), "event"))


@app.command()
def score(
    template: Template,
    gold: Annotated[Path | None, typer.Option(metavar="FILE", help="Right answers. Default: cross-validate.")] = None,
    queries: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: the gold file's events and keys.")
    ] = None,
    fills: Annotated[Path | None, typer.Option(metavar="FILE", help="Score this output of kbp events fill.")] = None,
    model: Model = None,
    aggregate: Aggregate = None,
    threshold: Threshold = None,
    folds: Annotated[int, typer.Option(min=2, help="For cross-validation.")] = 5,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Measure precision and recall."""
    with kbp.KnowledgeBase() as kb:
        result = kb.score_events(
            template,
            gold,
            queries=queries,
            fills=fills,
            model=model,
            aggregate=aggregate,
            threshold=threshold,
            folds=folds,
            seed=seed,
        )
    if as_json:
        print(json.dumps(result.as_json()))
    else:
        print_score(result)


def print_fills(fills: "Iterable[Fill]") -> None:
    for event, own in groupby(fills, lambda fill: fill.event):
        print(printable(event))
        for fill in own:
            print(printable(f"  {fill.slot}: {fill.value}  ({fill.confidence:.2f})"))
            if fill.inferred:
                print(printable(f"      inferred: {fill.inferred}"))
            for cited in fill.evidence[:1]:
                print(printable(f"      {cited.document} {cited.start}-{cited.end}: {cited.sentence}"))
        print()


def print_score(result: "Score") -> None:
    print(printable(result.method))
    print_table(
        ["slot", "right", "guesses", "known", "precision", "recall", "F1", "findable", "recall", "F1"],
        (
            (
                slot,
                t.right,
                t.guesses,
                t.wanted,
                t.precision,
                t.recall,
                t.f1,
                t.findable,
                t.findable_recall,
                t.findable_f1,
            )
            for slot, t in (*result.slots.items(), ("all", result.total))
        ),
        decimals=1,
    )
