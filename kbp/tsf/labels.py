"""What a date can be to a relation, and what each label says of the tuple."""

from typing import NamedTuple

from kbp.formats.relations import Bounds
from kbp.text.period import Period

START, END, IN, START_AND_END, NONE = "Start", "End", "In", "Start-And-End", "none"
OVER, AHEAD = "Over", "Ahead"  # "former", and "will become": only cue rules give these
LASTED = "Lasted"  # a duration
MOVES_ON = "moves on"  # the rule by which the next club, town or spouse ends this one
LEARNED = (START, END, IN, START_AND_END, NONE)
LABELS = (*LEARNED, OVER, AHEAD)


class Vote(NamedTuple):
    rule: str
    label: str
    confidence: float


def bounds_of(label: str, period: Period) -> Bounds:
    first, last = period
    return {
        START: Bounds(t1=first, t2=last),
        END: Bounds(t3=first, t4=last),
        IN: Bounds(t2=last, t3=first),
        START_AND_END: Bounds(first, last, first, last),
        OVER: Bounds(t4=last),
        AHEAD: Bounds(t1=first),
    }[label]
