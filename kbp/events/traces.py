"""Keep what explains a run: the values that it weighed, the features behind them, and how they met the truth."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from kbp.db.connection import Database
from kbp.events.aggregation import RankedValue, Ranking, ranking_of
from kbp.events.dossier import Dossier
from kbp.events.gold import Gold, GoldSlot
from kbp.events.models import Account, Model, Prediction
from kbp.events.template import Template
from kbp.learn.reasons import as_stored
from kbp.learn.stored import StoredModel

_MOST_VALUES = 25  # of each slot
_MENTIONS_EXPLAINED = 3  # of each value
_RIVALS_EXPLAINED = 5  # of each slot, beside the values that some mention was classified as


def accounts_of(
    model: Model, fitted: StoredModel, dossier: Dossier, predictions: Sequence[Prediction]
) -> list[Account]:
    """To be stored at once, since the documents and the template may have changed by the time that somebody asks."""
    main = list(_main_predictions(predictions))
    explained = zip(main, model.reasons(fitted, dossier, main), strict=True)
    return [Account(p.slot, p.value, p.mention, as_stored(reasons)) for p, reasons in explained if reasons]


def store_accounts(db: Database, run: int, accounts: Mapping[str, Iterable[Account]]) -> None:
    rows = ((run, event, *account) for event, own in accounts.items() for account in own)
    db.copy("score_terms", ["run", "entity", *Account._fields], rows)


def _main_predictions(predictions: Sequence[Prediction]) -> Iterator[Prediction]:
    by_slot: dict[str, dict[str, dict[object, Prediction]]] = defaultdict(lambda: defaultdict(dict))
    for prediction in sorted(predictions, key=lambda prediction: -prediction.probability):
        by_slot[prediction.slot][prediction.value].setdefault(prediction.mention, prediction)
    for by_value in by_slot.values():
        for rank, by_mention in enumerate(by_value.values()):
            likeliest = list(by_mention.values())[:_MENTIONS_EXPLAINED]
            if rank < _RIVALS_EXPLAINED or likeliest[0].is_best:
                yield from likeliest


def store_ranking(db: Database, run: int, ranking: Ranking) -> None:
    rows = (
        (run, *place, rank, *choice)
        for place, choices in ranking.items()
        for rank, choice in enumerate(choices[:_MOST_VALUES], 1)
    )
    db.copy("considered_values", ["run", "event", "slot", "rank", "value", "confidence"], rows)


def stored_ranking(db: Database, run: int) -> Ranking:
    return ranking_of(db.rows(tuple[str, str, str, float], "events/considered", run=run))


def store_checks(db: Database, run: int, template: Template, ranking: Ranking, gold: Gold) -> None:
    """Set each value that some threshold would give against the truth, for precision-recall and calibration."""
    rows = (
        (run, event, slot, *checked)
        for (event, slot), answers in gold.items()
        for checked in _checked(
            ranking.get((event, slot), [])[: _MOST_VALUES if template.slots[slot].many else 1], answers
        )
    )
    with db.transaction():
        db.execute("events/drop_checks", run=run)
        db.copy("checked_values", ["run", "event", "slot", "value", "confidence", "is_right"], rows)


def _checked(choices: Sequence[RankedValue], answers: GoldSlot) -> Iterator[tuple[str | None, float, bool]]:
    fitting: list[str] = []
    right = 0
    for value, confidence in choices:
        if answers.matched([*fitting, value]) == len(fitting):
            yield value, confidence, False
            continue
        fitting.append(value)
        if not (answers.any_one and right):  # as in the score, a spare right value neither earns nor costs
            right += 1
            yield value, confidence, True
    yield from [(None, 0.0, True)] * (answers.judge([]).wanted - right)
