"""kbp judge"""

from enum import StrEnum
from typing import Annotated

import typer

from kbp.cli.common import Task, existing_workspace, group, with_workers
from kbp.cli.output import print_table, printable
from kbp.progress import listed

app = group("Give verdicts from a script. kbp serve has a queue for giving them by keyboard.")


class RightOrWrong(StrEnum):
    right = "right"
    wrong = "wrong"


@app.command()
def label(
    task: Task,
    entity: str,
    mention: Annotated[int, typer.Argument(min=1, max=2**62, help="As in the view mentions_in_context.")],
    label: str,
    verdict: RightOrWrong,
) -> None:
    """Say whether a mention has a label."""
    with existing_workspace() as kb:
        kb.judge_label(task, entity, mention, label, right=verdict is RightOrWrong.right)
    print(f"judged {verdict}; it counts from the next training on")


@app.command()
def fact(
    entity: Annotated[str, typer.Argument(help="An event, or an entity's name or id.")],
    slot: str,
    filler: Annotated[str, typer.Argument(help="A value, or an entity's name or id.")],
    verdict: RightOrWrong,
    document: Annotated[str | None, typer.Option(metavar="ID", help="Of namesakes, the one in this document.")] = None,
    template: Annotated[str | None, typer.Option(metavar="NAME", help="If two templates have the event.")] = None,
) -> None:
    """Say whether an extracted fact is true."""
    with existing_workspace() as kb:
        kb.judge_fact(entity, slot, filler, right=verdict is RightOrWrong.right, document=document, template=template)
    print(f"judged {verdict}")


@app.command(context_settings={"ignore_unknown_options": True})  # a value may be negative
def correct(
    entity: Annotated[str, typer.Argument(help="An event, or an entity's name or id.")],
    slot: str,
    value: Annotated[str | None, typer.Argument(help="As in a cell of a table, or an entity's name or id.")] = None,
    add: Annotated[bool, typer.Option("--add", help="Keep the slot's other values.")] = False,
    replace: Annotated[str | None, typer.Option(metavar="OLD", help="Replace only this value.")] = None,
    empty: Annotated[bool, typer.Option("--empty", help="Say that the event's slot has no value.")] = False,
    document: Annotated[str | None, typer.Option(metavar="ID", help="Cite the value in this document.")] = None,
    quote: Annotated[str | None, typer.Option(metavar="WORDS", help="The words to cite, if not the value.")] = None,
    start: Annotated[str | None, typer.Option(metavar="DATE", help="When the relation began, or unknown.")] = None,
    end: Annotated[str | None, typer.Option(metavar="DATE", help="When it ended, or unknown.")] = None,
    spell: Annotated[int | None, typer.Option(metavar="N", help="Of a relation that held more than once.")] = None,
    template: Annotated[str | None, typer.Option(metavar="NAME", help="If two templates have the event.")] = None,
) -> None:
    """Give your own value, in place of the slot's others; or put a relation's dates right."""
    if (value or "").startswith("--"):
        raise typer.BadParameter(f"There is no option {value}.")
    if empty == (value is not None):
        raise typer.BadParameter("Give either a value or --empty.")
    with existing_workspace() as kb:
        done = kb.correct(
            *(entity, slot, value),
            add=add,
            replace=replace,
            document=document,
            quote=quote,
            start=start,
            end=end,
            spell=spell,
            template=template,
        )
    given = " ".join(filter(None, [done.value, done.unit])) or "no value"
    replaced = f", in place of {listed(done.replaced, 20)}" if done.replaced else ""
    dated = f", dated {' and '.join(map(str, done.spells))}" if start is not None or end is not None else ""
    print(printable(f"{done.slot} of {done.entity}: {given}{dated}{replaced}"))


@app.command()
def undo() -> None:
    """Take back the last verdict, and restore the one before it. Repeat to go further back."""
    with existing_workspace() as kb:
        undone = kb.undo_verdict()
    if undone.kind in ("events", "entities"):
        print(printable(f"took back: {undone.label} {undone.entity}"))
        return
    slot = "" if undone.slot == undone.label else undone.slot  # an event's label is its slot
    about = " ".join(filter(None, [undone.entity, slot, undone.filler]))
    if undone.label == "correction":
        print(printable(f"took back the correction of {about}"))
        return
    if undone.label:
        about = f"the label {undone.label} of a mention of {about}"
    print(printable(f"took back {RightOrWrong.right if undone.is_right else RightOrWrong.wrong} for {about}"))


@app.command()
@with_workers
def retrain(task: Annotated[str, typer.Argument(help="A template, or relations.")]) -> None:
    """Learn from the verdicts, fill or discover again, and list what changed."""
    with existing_workspace() as kb:
        changes = kb.retrain(task)
    if not changes:
        print("No result changed.")
        return
    print_table(
        ["change", "of", "slot", "value", "confidence", "verdict"],
        ((*own[:4], f"{own.confidence:.2f}", own.verdict) for own in changes),
    )


@app.command()
def noise() -> None:
    """Estimate the share of wrong labels and facts."""
    with existing_workspace() as kb:
        rows = kb.noise()
    if not rows:
        print("No estimate yet: it rests on the verdicts given in the queue of kbp serve.")
        return
    print_table(
        ["task", "of", "judged", "wrong", "noise", "95% interval"],
        ((r.task, r.kind, r.judged, r.wrong, f"{r.noise:.0%}", f"{r.low:.0%} to {r.high:.0%}") for r in rows),
    )
