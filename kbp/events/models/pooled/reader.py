"""The first stage: for each slot a softmax over an event's readings, trained to favour the known value's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from kbp.events.dossier import Dossier
from kbp.events.models.pooled.priors import prior_weights, scale_of
from kbp.events.models.pooled.readings import Reading, corrections_of, kind_of, readings_of
from kbp.events.models.pooled.targets import Target, right_values, targets_of
from kbp.learn.choice import Question, fit_choice
from kbp.learn.linear import Floats, Linear, design_matrix, softmax, vocabulary_of

_FEW_EVENTS = 200  # with fewer, each fit can spare less of them and takes less time
_PENALTY, _PENALTY_WITH_FEW = 2.0, 5.0  # few events should move the prior less
_STEPS = 30
_NOISE = 0.03  # for single values: a record's 2 is often in the text only by chance
_NEAR_MISS = 0.1  # where the text lacks the record's number, one this near teaches what such a number looks like
_NEGLIGIBLE = 1e-4


@dataclass
class Belief:
    """The first stage's view of one value."""

    share: float = 0.0  # of the slot's softmax
    readings: list[tuple[float, Reading]] = field(default_factory=list)  # with their shares, the largest first


Beliefs = dict[str | None, Belief]  # by value, the likeliest first; None is "not stated"


def fit_readers(dossiers: Sequence[Dossier], seed: int) -> tuple[dict[str, Linear], list[dict[str, Beliefs]]]:
    """A reader for each target, and for each event what a reader that had not seen it believed."""
    readers = {}
    unseen: list[dict[str, Beliefs]] = [{} for _ in dossiers]
    fold_of = np.random.default_rng(seed).permutation(len(dossiers)) % (8 if len(dossiers) < _FEW_EVENTS else 4)
    penalty = _PENALTY_WITH_FEW if len(dossiers) < _FEW_EVENTS else _PENALTY
    for targets in _by_kind(dossiers[0]):
        readings = [readings_of(dossier, targets[0].slots[0]) for dossier in dossiers]
        examples = [reading.cues for own in readings for reading in own]
        starts = np.cumsum([0, *map(len, readings)])
        priors = [prior_weights(dossiers[0].template, target) for target in targets]
        least_count = 2 + len(examples) // 50_000
        features = vocabulary_of([*examples, *priors * least_count], least_count)
        scales = np.array([scale_of(feature) for feature in features])
        matrix = design_matrix(examples, {feature: column for column, feature in enumerate(features)})
        matrix.data *= scales[matrix.indices]
        for target, prior in zip(targets, priors, strict=True):
            questions = [list(_questions(target, *own)) for own in zip(dossiers, readings, starts[:-1], strict=True)]
            centre = np.array([prior.get(feature, 0.0) for feature in features]) / scales
            noise = 0.0 if target.settings.wants_all else _NOISE
            fits = []
            for fold in np.unique(fold_of):
                kept = [question for event in np.flatnonzero(fold_of != fold) for question in questions[event]]
                fits.append(fit_choice(matrix, kept, centre, penalty=penalty, steps=_STEPS, noise=noise))
                scores = matrix @ fits[-1]
                for event in np.flatnonzero(fold_of == fold):
                    unseen[event][target.name] = _beliefs(readings[event], scores[starts[event] : starts[event + 1]])
            if any(questions):
                # The mean of the folds' weights saves a fit, and scores as the second stage has learned to expect.
                readers[target.name] = Linear([target.name], features, (np.mean(fits, axis=0) * scales)[:, None])
    return readers, [{name: own[name] for name in readers} for own in unseen]


def read(readers: dict[str, Linear], dossier: Dossier) -> dict[str, Beliefs]:
    beliefs = {}
    for targets in _by_kind(dossier):
        readings = readings_of(dossier, targets[0].slots[0])
        for target in targets:
            if reader := readers.get(target.name):
                beliefs[target.name] = _beliefs(readings, reader.scores([r.cues for r in readings])[:, 0])
    return beliefs


def _by_kind(dossier: Dossier) -> list[list[Target]]:
    kinds = defaultdict(list)
    for target in targets_of(dossier.template):
        kinds[kind_of(target.settings)].append(target)
    return list(kinds.values())


def _questions(target: Target, dossier: Dossier, readings: Sequence[Reading], start: int) -> Iterator[Question]:
    known = target.known(dossier.known)
    said = corrections_of(dossier, target.name, readings)
    given, taken = (np.array([own is verdict for own in said]) for verdict in (True, False))
    if given.any():
        # As one right reading among many, a mention that the user vouched for would teach next to nothing.
        vouched = {r.value for r, own in zip(readings, said, strict=True) if own}
        rivals = taken | np.array(
            [r.value is None or not (target.settings.many or r.value in vouched) for r in readings]
        )
        yield from (Question(np.array([row + start]), np.flatnonzero(rivals) + start) for row in np.flatnonzero(given))
    if known is None:
        return
    entities = right_values(known, target.settings, {r.value for r in readings if r.value is not None})
    if target.settings.type == "number":
        for values, spellings in zip(entities, known, strict=True):
            count = float(spellings[0])
            if not values:
                values.update(r.value for r in readings if r.value and abs(float(r.value) - count) < _NEAR_MISS * count)
    right = [np.array([reading.value in values for reading in readings]) for values in entities]
    right = [*(own & ~taken for own in right), given]
    right = [own for own in right if own.any()]
    any_right = np.any(right, axis=0) if right else np.zeros(len(readings), dtype=bool)
    wrong = np.flatnonzero(~any_right) + start
    if target.settings.wants_all:
        # Each value must beat "not stated", and that must beat everything else.
        yield from (Question(np.flatnonzero(own) + start, wrong) for own in right)
    elif right:
        yield Question(np.flatnonzero(any_right) + start, wrong)
        return
    yield Question(wrong[:1], wrong[1:])


def _beliefs(readings: Sequence[Reading], scores: Floats) -> Beliefs:
    shares = softmax(scores)
    beliefs: Beliefs = {}
    for row in np.argsort(-shares, kind="stable").tolist():
        if shares[row] > _NEGLIGIBLE or readings[row].value is None:
            belief = beliefs.setdefault(readings[row].value, Belief())
            belief.share += float(shares[row])
            belief.readings.append((float(shares[row]), readings[row]))
    return dict(sorted(beliefs.items(), key=lambda item: -item[1].share))
