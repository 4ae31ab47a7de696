"""A value that is worth a second look."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from kbp.events.dossier import Candidate
from kbp.events.models.pooled.implied import Implication
from kbp.events.models.pooled.reader import Belief
from kbp.text.coreference import is_shorter_name, may_corefer


@dataclass(eq=False)
class Proposal:
    slot: str
    value: str
    belief: Belief
    implied: list[Implication]  # the likeliest first
    features: dict[str, float] = field(default_factory=dict)
    confidence: float = 0.0

    @property
    def sources(self) -> list[Candidate]:
        return [reading.source for _, reading in self.belief.readings if reading.source]

    @cached_property
    def spans(self) -> dict[tuple[str, int], list[Candidate]]:
        by_sentence = defaultdict(list)
        for source in self.sources:
            by_sentence[source.story.id, source.number].append(source)
        return by_sentence

    def names_same_thing(self, other: "Proposal") -> bool:
        return (
            is_shorter_name(self.value, other.value)
            or is_shorter_name(other.value, self.value)
            or any(
                may_corefer(mine.sentence, (mine.first, mine.end), (theirs.first, theirs.end))
                for place in self.spans.keys() & other.spans.keys()
                for mine, theirs in product(self.spans[place], other.spans[place])
            )
        )
