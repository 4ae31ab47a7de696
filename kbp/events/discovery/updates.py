"""A toll changes. What the latest report surely states replaces what only earlier ones do, which stays as evidence."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kbp.events.discovery.answers import Answer
from kbp.events.discovery.reports import Report, values_of
from kbp.events.models import Account
from kbp.events.template import Template
from kbp.extraction.combination import log_odds
from kbp.learn.reasons import Reason, as_stored


class Earlier(NamedTuple):
    slot: str
    value: str
    mention: int


def bring_up_to_date(
    template: Template,
    answer: Answer,
    reports: Sequence[Report],
    alone: Callable[[Report], Answer],
    is_rejected: Callable[[str, str], bool],
) -> list[Earlier]:
    """Change the answer of these reports together. `alone` gives that of one; `is_rejected` takes slot and value."""
    earlier = []
    for name, slot in template.slots.items():
        if slot.many or not (slot.is_numeric or slot.choices):
            continue
        stating = [report for report in reports if report.date and report.states(name)]
        stating.sort(key=lambda own: (own.date, own.confidence(name), own.part.id))
        stating = [report for report in stating if not is_rejected(name, report.values[name][0].text)]
        said = {report.values[name][0].text: report for report in stating}  # the last to state each
        together = [value.text for value in values_of(answer).get(name, [])]
        if len(said) < 2 or (together and together[0] not in said):
            continue
        latest = stating[-1]
        current = together[0] if together and said[together[0]].date == latest.date else latest.values[name][0].text
        if together[:1] != [current]:
            _replace(answer, name, current, alone(latest))
        for value, report in said.items():
            if report.date != latest.date:
                cited = (p for p in alone(report).predictions if (p.slot, p.value) == (name, value) and not p.inferred)
                if isinstance(mention := max(cited, key=lambda own: own.probability).mention, int):
                    earlier.append(Earlier(name, value, mention))
    return earlier


def _replace(answer: Answer, slot: str, value: str, latest: Answer) -> None:
    """The value gets the confidence that the latest report gives it, and its rivals share what is left."""
    given = [own for own in latest.predictions if (own.slot, own.value) == (slot, value)]
    rivals = [own for own in answer.predictions if own.slot == slot and own.value != value]
    total = sum(own.probability for own in rivals)
    scale = min((1 - sum(own.probability for own in given)) * 0.99 / total, 1) if total else 1
    accounts = [own for own in answer.accounts if (own.slot, own.value) != (slot, value)]
    for rival, mention in {own.value: own.mention for own in accounts if own.slot == slot}.items():
        before = min(sum(own.probability for own in rivals if own.value == rival), 1 - 1e-9)
        if before * scale > 0:
            step = log_odds(before * scale) - log_odds(before)
            accounts.append(Account(slot, rival, mention, as_stored([Reason("later report", f"says {value}", step)])))
    answer.accounts = accounts + [own for own in latest.accounts if (own.slot, own.value) == (slot, value)]
    answer.predictions = [own for own in answer.predictions if own.slot != slot] + given
    answer.predictions += [own._replace(probability=own.probability * max(scale, 0), is_best=False) for own in rivals]
