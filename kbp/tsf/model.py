"""Label a date. The cue rules' votes are the prior, and what is learned from known facts corrects them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kbp.learn.linear import Features, Floats, softmax
from kbp.learn.partial_labels import fit_partial
from kbp.learn.reasons import Reason, weighed
from kbp.learn.stored import StoredModel
from kbp.learn.tree_kernel import fragments
from kbp.tsf.candidates import Candidate
from kbp.tsf.labels import AHEAD, END, IN, LABELS, LEARNED, NONE, OVER, START, START_AND_END
from kbp.tsf.merging import Claim
from kbp.tsf.noise_filter import Clause, fit_filter, stating_probabilities

# What each rule of sql/tsf/label.sql leaves possible.
_ALLOWED = {
    "meets_both": {START, END, START_AND_END},
    "meets_start": {START},
    "meets_end": {END, OVER},
    "inside": {IN, NONE},
    "end_unknown": {IN, END, OVER, NONE},
    "start_unknown": {IN, START, AHEAD, NONE},
    "after_end": {NONE, OVER},
    "before_start": {NONE, AHEAD},
}
_PENALTIES = {"features": 5.0, "tree": 0.5}
_LABEL_NOISE = 0.2
_NOISE_BELOW = 0.08
_LEAST_CONFIDENCE, _LEAST_IN_PASSING = 0.25, 0.5
_UNVOTED = 0.02  # the prior probability of a label that no rule voted for


@dataclass(frozen=True)
class Method:
    features: bool = True  # RPI's ensemble: explicit features,
    tree_kernel: bool = True  # and a dependency tree kernel
    noise_filter: bool = False  # Microsoft's


@dataclass(frozen=True)
class DistantLabel:
    rule: str
    corrections: Mapping[str, bool]  # the labels that the user gave the date, or took from it

    @property
    def allowed(self) -> set[str]:
        given = {label for label, is_right in self.corrections.items() if is_right}
        left = _ALLOWED[self.rule] - self.corrections.keys()
        # A date that meets a known bound by chance could be anything else.
        return given or (left if NONE in left or not self.corrections else set(LABELS) - self.corrections.keys())

    @property
    def states_bound(self) -> bool | None:
        if self.corrections:
            return self.allowed <= _ALLOWED["meets_both"]
        return None if self.rule.endswith("unknown") else self.rule.startswith("meets")


def fit(candidates: Sequence[Candidate], labels: Sequence[DistantLabel], method: Method, seed: int) -> StoredModel:
    model = StoredModel()
    examples = [(candidate, own) for candidate, own in zip(candidates, labels, strict=True) if _is_learned(candidate)]
    if method.noise_filter:
        judged = [(_clause(c), own.states_bound) for c, own in examples if own.states_bound is not None]
        model.parameters["filter"] = fit_filter([c for c, _ in judged], [states for _, states in judged], seed)
        is_noise = _noise(model, [candidate for candidate, _ in examples])
        examples = [
            (c, own) for (c, own), noise in zip(examples, is_noise, strict=True) if own.corrections or not noise
        ]
    if examples:
        allowed = np.array([[label in own.allowed for label in LABELS] for _, own in examples])
        prior = _prior([candidate for candidate, _ in examples])
        for part in [name for name, used in (("features", method.features), ("tree", method.tree_kernel)) if used]:
            described = [_described(part, candidate) for candidate, _ in examples]
            model.parts[part] = fit_partial(
                described, LEARNED, allowed, prior, penalty=_PENALTIES[part], noise=_LABEL_NOISE
            )
    return model


def claims(model: StoredModel, candidates: Sequence[Candidate]) -> Iterator[tuple[int, Claim]]:
    """What the model believes of the candidates, each with its index. An empty model gives the rules' votes."""
    learned = [number for number, candidate in enumerate(candidates) if _is_learned(candidate)]
    probabilities = dict(zip(learned, _probabilities(model, [candidates[n] for n in learned]), strict=True))
    for number, candidate in enumerate(candidates):
        beliefs = {vote.label: vote.confidence for vote in candidate.votes}
        if number in probabilities and (model.parts or model.parameters.get("filter")):
            beliefs = _blend(beliefs, dict(zip(LABELS, probabilities[number].tolist(), strict=True)))
        # A faint cue is worth following on the pair's own page, but not in any text that mentions them in passing.
        least = _LEAST_CONFIDENCE if candidate.is_at_home else _LEAST_IN_PASSING
        for label, confidence in beliefs.items():
            if confidence > least and label != NONE:
                rule = next((vote.rule for vote in candidate.votes if vote.label == label), "learned")
                period, provenance, duration = candidate.period, candidate.provenance, candidate.duration
                yield number, Claim(label, round(confidence, 6), period, provenance, rule, duration)


def _blend(votes: dict[str, float], learned: dict[str, float]) -> dict[str, float]:
    """The best label by the mean of rules and model. Known facts are too noisy to overrule a cue outright."""
    if not any(learned.values()):  # the noise filter dropped it
        return {}
    mean = {label: (votes.get(label, 0.0) + learned[label]) / 2 for label in LABELS if label != NONE}
    best = max(mean, key=lambda label: mean[label])
    return {best: mean[best]}


def reasons(model: StoredModel, candidate: Candidate, label: str) -> Iterator[Reason]:
    """What speaks for the label and against none: the cue rules' prior, and the features that weighed most."""
    if _is_learned(candidate):
        [prior] = _prior([candidate])
        yield Reason("prior", "the cue rules' votes", float(prior[LABELS.index(label)] - prior[LABELS.index(NONE)]))
        for part, linear in model.parts.items():
            for reason in weighed(part, linear, _described(part, candidate), label, NONE):
                yield reason._replace(weight=reason.weight / len(model.parts))


def _is_learned(candidate: Candidate) -> bool:
    """Durations, deaths and a story's own date are left to the rules, as facts meet them mostly by chance."""
    settled = any(vote.rule == "death" or vote.label == NONE for vote in candidate.votes)
    return candidate.period is not None and not candidate.is_story_date and not settled


def _probabilities(model: StoredModel, candidates: Sequence[Candidate]) -> Floats:
    scores = _prior(candidates)
    for part, linear in model.parts.items():
        columns = [LABELS.index(label) for label in linear.labels]
        scores[:, columns] += linear.scores([_described(part, c) for c in candidates]) / len(model.parts)
    probabilities = softmax(scores)
    probabilities[_noise(model, candidates)] = 0
    return probabilities


def _prior(candidates: Sequence[Candidate]) -> Floats:
    prior = np.full((len(candidates), len(LABELS)), _UNVOTED)
    for row, candidate in zip(prior, candidates, strict=True):
        for vote in candidate.votes:
            row[LABELS.index(vote.label)] = min(max(vote.confidence, _UNVOTED), 0.95)
        row[LABELS.index(NONE)] = max(1 + _UNVOTED - row.sum(), _UNVOTED)
    return np.asarray(np.log(prior))


def _described(part: str, candidate: Candidate) -> Features:
    return fragments(candidate.description.tree) if part == "tree" else candidate.description.features


def _clause(candidate: Candidate) -> Clause:
    return candidate.pair.slot, candidate.description.words


def _noise(model: StoredModel, candidates: Sequence[Candidate]) -> list[bool]:
    if not model.parameters.get("filter"):
        return [False] * len(candidates)
    stating = stating_probabilities(model.parameters["filter"], [_clause(candidate) for candidate in candidates])
    return [probability < _NOISE_BELOW for probability in stating]
