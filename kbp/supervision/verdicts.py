"""A person's word on one label or one fact. It needs no turn as a writer: nothing else writes these tables."""

from typing import Literal

from kbp.db.connection import Database
from kbp.errors import KbpError
from kbp.supervision.rules import Ballot

Kind = Literal["labels", "facts"]


def judge_label(
    db: Database, ballot: Ballot, entity: str, mention: int, label: str, is_right: bool, *, is_sampled: bool = False
) -> int:
    try:
        label = ballot.label(label)
    except ValueError as error:
        raise KbpError(str(error)) from None
    if label not in ballot.labels:
        raise KbpError(f"To say that a mention is {label}, judge its slot wrong.")
    said = {"label": label, "is_right": is_right, "is_sampled": is_sampled}
    verdict: int | None = db.value("supervision/judge_label", task=ballot.task, entity=entity, mention=mention, **said)
    if verdict is None:
        raise KbpError(f"Mention {mention} is no candidate for {label} of {entity} in the labels of {ballot.task}.")
    return verdict


def judge_fact(db: Database, entity: str, slot: str, filler: str, is_right: bool, *, is_sampled: bool = False) -> int:
    said = {"is_right": is_right, "is_sampled": is_sampled}
    verdict: int | None = db.value("supervision/judge_fact", entity=entity, slot=slot, filler=filler, **said)
    if verdict is None:
        raise KbpError(f"No run gave {filler!r} as {slot} of {entity}. A loaded fact is corrected by loading it again.")
    return verdict


def withdraw(db: Database, kind: Kind, verdict: int) -> None:
    if not db.execute(f"supervision/withdraw_{kind}", verdict=verdict):
        raise KbpError(f"There is no verdict {verdict} on {kind}.")
