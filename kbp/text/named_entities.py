"""Label entities with a spaCy recogniser's own weights, a whole batch of paragraphs at a step.

The labels are spaCy's. Its own decoder asks of each of some 70 moves at each token whether it is allowed, which costs
more than the network does; here that is one row of a table.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from kbp.text.lemmas import RULE_PIPES

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_OTHER_SOURCES_OF_ENTITIES = {"doc.ents", "doc.spans"}


class Recogniser:
    """A move labels one token: O outside, U a whole entity, and B, I and L its first, inner and last tokens."""

    def __init__(self, ner: Any) -> None:
        self._encoder, self._features, self._scorer = map(ner.model.get_ref, ("tok2vec", "lower", "upper"))
        names = [ner.moves.get_class_name(move) for move in range(ner.moves.n_moves)]
        kinds, types = np.array([name[0] for name in names]), np.array([name[2:] for name in names])
        self._begins, self._goes_on = kinds == "B", np.isin(kinds, ["B", "I"])
        usable = (kinds == "O") | ((types != "") & (kinds != "M"))
        usable[list(ner.model.attrs["unseen_classes"])] = False
        inside = np.isin(kinds, ["I", "L"])
        self._may_follow = usable & np.where(self._goes_on[:, None], inside & (types[:, None] == types), ~inside)
        self._outside = names.index("O")
        self._labels = ["" if name == "O" else {"U": "B", "L": "I"}.get(name[0], name[0]) + name[1:] for name in names]

    @classmethod
    def of(cls, language: "Language") -> "Recogniser | None":
        """None unless the entities come from one greedy recogniser with two layers, as in spaCy's CPU models."""
        assigning = [
            n for n in language.pipe_names if _OTHER_SOURCES_OF_ENTITIES & {*language.get_pipe_meta(n).assigns}
        ]
        if assigning != ["ner"] or language.get_pipe_meta("ner").factory != "ner":
            return None
        if not {*language.pipe_names[language.pipe_names.index("ner") + 1 :]} <= {*RULE_PIPES}:
            return None  # a later component may need the entities
        ner: Any = language.get_pipe("ner")
        is_usual = ner.model.attrs["has_upper"] and ner.model.get_ref("lower").get_dim("nF") == 3
        return cls(ner) if is_usual else None

    def labels(self, docs: Sequence["Doc"]) -> list[list[str]]:
        """B-ORG, I-ORG or an empty string for each token."""
        if not any(docs):
            return [[] for _ in docs]
        lengths = np.array([len(doc) for doc in docs])
        ends = lengths.cumsum()
        opens_sentence, is_space = np.vstack([doc.to_array(["SENT_START", "IS_SPACE"]) for doc in docs]).T == 1
        ends_sentence = np.roll(opens_sentence, -1)
        ends_sentence[ends - 1] = True
        # Row 0 stands for no token, and row n + 1 holds what token n adds in each of its three parts.
        adds = self._features.predict(self._encoder.predict(list(docs)))
        moves = np.empty(ends[-1], int)
        last, began = np.full(len(docs), self._outside), np.zeros(len(docs), int)
        for step in range(lengths.max()):
            (live,) = np.nonzero(lengths > step)
            token, is_open = ends[live] - lengths[live] + step, self._goes_on[last[live]]
            hidden = adds[token + 1, 0] + adds[(began[live] + 1) * is_open, 1] + adds[token * is_open, 2]
            hidden += self._features.get_param("b")
            scores = self._scorer.predict(np.maximum.reduce(list(np.moveaxis(hidden, -1, 0))))
            allowed = self._may_follow[last[live]]
            allowed[ends_sentence[token]] &= ~self._goes_on
            allowed[is_space[token] & ~is_open] = np.arange(len(self._labels)) == self._outside
            moves[token] = last[live] = np.where(allowed, scores, -np.inf).argmax(1)
            began[live] = np.where(self._begins[last[live]], token, began[live])
        return [[self._labels[move] for move in own.tolist()] for own in np.split(moves, ends[:-1])]
