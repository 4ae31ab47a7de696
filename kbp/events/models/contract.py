"""What every event model does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from kbp.corpus.spans import Span
from kbp.events.dossier import Dossier
from kbp.learn.reasons import Reason
from kbp.learn.stored import StoredModel

FEW_EVENTS = 30  # a model of fewer still rests mostly on its priors


class Prediction(NamedTuple):
    mention: int | Span | None
    slot: str
    value: str
    probability: float
    is_best: bool  # no other slot, nor NIL, is likelier for this mention
    inferred: str | None = None  # why, if the mention only implies the value


class Account(NamedTuple):
    """What the features added to the score of a value."""

    slot: str
    value: str
    mention: int | Span | None
    terms: str  # as they are stored


class Model(Protocol):
    default_aggregate: str

    def fit(self, dossiers: Sequence[Dossier], seed: int) -> StoredModel: ...

    def predict(self, fitted: StoredModel, dossier: Dossier) -> Iterator[Prediction]:
        """Must read neither `dossier.known` nor any candidate's votes."""
        ...

    def reasons(self, fitted: StoredModel, dossier: Dossier, predictions: Sequence[Prediction]) -> list[list[Reason]]:
        """For each of these predictions of its own, the features that weighed most."""
        ...
