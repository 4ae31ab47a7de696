"""Why a linear model scored as it did."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pydantic_core import to_json

from kbp.learn.linear import BIAS, Features, Linear

_MOST = 8  # of each part of a model


class Reason(NamedTuple):
    part: str
    feature: str
    weight: float


def as_stored(reasons: Iterable[Reason]) -> str:
    """For the column `score_terms.terms`."""
    terms = [(part, feature, float(weight)) for part, feature, weight in reasons]
    return to_json(terms, inf_nan_mode="strings").decode()


def weighed(part: str, model: Linear, features: Features, label: str, against: str | None = None) -> list[Reason]:
    """What each feature adds to the label's lead over another. A label that the model lacks has no weights."""
    named = features if isinstance(features, Mapping) else dict.fromkeys(features, 1.0)
    signs = [float(own == label) - float(own == against) for own in model.labels]
    return heaviest(
        Reason(part, name, value * float(model.weights[model.columns[name]] @ signs))
        for name, value in {BIAS: 1.0, **named}.items()
        if name in model.columns
    )


def heaviest(reasons: Iterable[Reason]) -> list[Reason]:
    return sorted((reason for reason in reasons if reason.weight), key=lambda reason: -abs(reason.weight))[:_MOST]
