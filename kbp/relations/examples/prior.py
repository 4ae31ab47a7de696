"""The weights of wording before any fact is known. They are learned from invented sentences."""

import datetime
import gzip
import json
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from scipy.sparse import csr_matrix, load_npz, save_npz

from kbp.corpus.texts import Text
from kbp.db.bundled import digest_of
from kbp.db.runs import fingerprint
from kbp.downloads import computed_folder
from kbp.learn.bags import Bags, fit_bags
from kbp.learn.linear import BIAS, Floats, Linear, design_matrix, vocabulary_of
from kbp.relations.examples.grammar import Example, drawn
from kbp.relations.examples.wordings import worded
from kbp.relations.reading.document import read_document
from kbp.relations.reading.features import LINK, cue_features
from kbp.relations.reading.names import Argument
from kbp.relations.reading.pairs import ArgumentPair
from kbp.relations.targets import Targets
from kbp.schemas.relation import BUILT_IN, built_in
from kbp.text import parsing
from kbp.text.prose import paragraphs
from kbp.text.sentence import Sentence

_SENTENCES, _SENTENCES_FOR_OWN, _PAGE_LINES = 11000, 200, 120
_ON_A_PAGE, _IN_A_STORY, _MISTYPED = 10, 3, 7  # one sentence in so many
_UNLIKELY = -5.0  # where a bias starts
_PENALTY, _OWN_PENALTY = 3.0, 1.0
_WORTH_OF_A_TRUE_PAIR = 2.0
_WORTH_IF_UNSURE = 0.15  # of a pair that is taken as false only because it was written for another relation
_LEAST_WEIGHT = 0.01
_MOST_KEPT = 2000  # true pairs of one target
_CUE_WEIGHT = 3.0
_CONFUSED = {"PERSON": "ORG", "ORG": "PERSON"}
_SOME_DAY = datetime.date(2009, 6, 12)


@cache
def built_in_prior() -> Linear:
    folder = _built_in_folder()
    labels, features = json.loads((folder / "names.json").read_text(encoding="utf-8"))
    return Linear(labels, features, load_npz(folder / "weights.npz").toarray().astype(np.float64))


def true_examples(names: Collection[str]) -> dict[str, list[list[str]]]:
    """For each of these built-in targets, the features of invented pairs that state it."""
    of_target = json.loads(gzip.decompress((_built_in_folder() / "true.json.gz").read_bytes())) if names else {}
    return {name: of_target[name] for name in names}


@cache
def _built_in_folder() -> Path:
    """The weights are learned once, and kept in the cache folder."""
    package = Path(__file__).parents[2]
    folders = Path(__file__).parent, package / "relations" / "reading", package / "text", package / "learn", BUILT_IN
    code = digest_of(*folders), (package / "relations" / "targets.py").read_text(encoding="utf-8")
    name = f"wordings-{fingerprint(code, parsing.model_name())[:12]}"
    return computed_folder(name, _write_built_in, "Learning the built-in relations from their wordings")


def own_prior(targets: Targets) -> Linear:
    """What to add to the built-in weights, for the relations that the user has declared or added to."""
    base, names = built_in_prior(), targets.declared
    if not names:
        return Linear([], [BIAS], np.zeros((1, 0)))
    examples = [drawn("<sentence>", number) for number in range(_SENTENCES_FOR_OWN)]
    rows = _Rows(targets, examples, [example for name in names for example in worded(targets.by_name[name])])
    cued = {name: dict.fromkeys(cue_features(targets.by_name[name].cues), _CUE_WEIGHT) for name in names}
    links = {
        feature: weight / 2
        for feature, weight in zip(base.features, base.weights.mean(axis=1).tolist(), strict=True)
        if feature.startswith(LINK)
    }
    features = vocabulary_of([*rows.features, links, *cued.values()])
    design, added = design_matrix(rows.features, {name: n for n, name in enumerate(features)}), []
    for name in names:
        known = base.weights_of(features, name) if name in base.labels else np.zeros(len(features))
        guessed = {BIAS: _UNLIKELY, **links, **cued[name]}
        start = known if targets.has_examples(name) else np.array([guessed.get(own, 0.0) for own in features])
        added.append(rows.fitted(design, name, start, _OWN_PENALTY) - known)
    return Linear(names, features, np.column_stack(added)).pruned(_LEAST_WEIGHT)


def _write_built_in(folder: Path) -> None:
    targets = Targets(built_in())
    examples = [drawn("<sentence>", number) for number in range(_SENTENCES)]
    for example in examples[::_ON_A_PAGE]:
        example.title = drawn("[<person>/<person>/<company>]", example.text).text.rstrip(".")
    lines = [drawn("<on_a_page>", number) for number in range(_PAGE_LINES)]
    for line in lines:
        line.title, line.subject = drawn("<person>", line.text).text.rstrip("."), 0
    rows = _Rows(targets, examples + lines, [own for name in targets.names for own in worded(targets.by_name[name])])
    features = vocabulary_of(rows.features, least_count=2)
    design = design_matrix(rows.features, {name: number for number, name in enumerate(features)})
    start = np.array([_UNLIKELY * (name == BIAS) for name in features])
    weights = np.column_stack([rows.fitted(design, name, start, _PENALTY) for name in targets.names])
    model = Linear(targets.names, features, weights).pruned(_LEAST_WEIGHT)
    (folder / "names.json").write_text(json.dumps([model.labels, model.features]), encoding="utf-8")
    save_npz(folder / "weights.npz", csr_matrix(model.weights.astype(np.float32)))
    true = {name: rows.true(name)[:_MOST_KEPT] for name in targets.names}
    (folder / "true.json.gz").write_bytes(gzip.compress(json.dumps(true).encode(), compresslevel=1))


class _Rows:
    """The pairs of the examples. Of a wording, only the pair that it was written for is known to be true or false."""

    def __init__(self, targets: Targets, complete: Sequence[Example], wordings: Sequence[Example]) -> None:
        self.features: list[list[str]] = []
        self._of: dict[str, list[tuple[int, Hashable, bool, float]]] = defaultdict(list)
        examples = [*complete, *wordings]
        for number, (example, pairs) in enumerate(zip(examples, _pairs_of(targets, examples), strict=True)):
            true = {
                (name, *((fact.filler, fact.entity) if is_reversed else (fact.entity, fact.filler)))
                for fact in example.facts
                if fact.slot in targets.relations
                for name, is_reversed in targets.stated_by(fact.slot)
            }
            is_wording, stated = number >= len(complete), {name for name, _, _ in true}
            for pair, features in pairs:
                sides = [_referent(example, pair, argument) for argument in (pair.entity, pair.filler)]
                is_in_order = sides[0] != sides[1] or pair.entity.first < pair.filler.first  # a name, then its alias
                row = len(self.features)
                self.features.append(features)
                for name in targets.fitting(pair):
                    if (name, *sides) in true and is_in_order:
                        self._of[name].append((row, (number, *sides), True, _WORTH_OF_A_TRUE_PAIR))
                    elif not is_wording or set(sides) == {0, 1} or not targets.has_examples(name):
                        is_sure = name in stated if is_wording else targets.has_examples(name)
                        self._of[name].append((row, row, False, 1.0 if is_sure else _WORTH_IF_UNSURE))

    def true(self, name: str) -> list[list[str]]:
        return [self.features[row] for row, _, is_true, _ in self._of[name] if is_true]

    def fitted(self, design: csr_matrix, name: str, start: Floats, penalty: float) -> Floats:
        if not self._of[name]:
            return start
        rows, keys, truths, worths = zip(*self._of[name], strict=True)
        bags = Bags.of(keys, truths)
        bags.weights[bags.of_row] = worths
        return fit_bags(design[list(rows)], bags, start, penalty)[0]


def _pairs_of(targets: Targets, examples: Sequence[Example]) -> Iterator[list[tuple[ArgumentPair, list[str]]]]:
    raws = [f"{example.title}\n\n{example.text}" if example.title else example.text for example in examples]
    for number, (example, raw, sentences) in enumerate(
        zip(examples, raws, parsing.parse([(raw, False) for raw in raws]), strict=True)
    ):
        if number % _MISTYPED == 1:
            _mistype_a_name(sentences[-1], number)
        date = _SOME_DAY if number % _IN_A_STORY == 0 and not example.title else None
        text = Text(str(number), date, None, example.title, list(paragraphs(raw)), [])
        yield list(targets.described_pairs(read_document(text, sentences, targets.types)))


def _mistype_a_name(sentence: Sentence, seed: int) -> None:
    """Take a person for an organisation or the reverse, as the name finder does with names that it has not met."""
    labels = sentence.entities
    if firsts := [token for token, label in enumerate(labels) if label[:2] == "B-" and label[2:] in _CONFUSED]:
        token = Random(seed).choice(firsts)
        old, new = labels[token][2:], _CONFUSED[labels[token][2:]]
        labels[token] = f"B-{new}"
        while labels[token + 1 : token + 2] == [f"I-{old}"]:
            labels[token := token + 1] = f"I-{new}"


def _referent(example: Example, pair: ArgumentPair, argument: Argument) -> Hashable:
    """Of the span that it overlaps most."""
    if argument.is_implied:
        return example.subject
    sentence, offset = pair.reading.sentence, len(example.title) + 2 if example.title else 0
    start, end = sentence.starts[argument.first] - offset, sentence.ends[argument.end - 1] - offset
    if argument.type == "date" and argument.detail and sentence.words[argument.first][4:5] == "–":
        start, end = (start, start + 4) if argument.detail == "from" else (end - 4, end)  # one word: "1805–1889"
    overlaps = [(min(end, stop) - max(start, begin), referent) for begin, stop, referent in example.spans]
    return max(overlaps)[1] if overlaps and max(overlaps)[0] > 0 else argument
