"""A TAC Cold Start KB of the discovered facts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from kbp.db.connection import Row
from kbp.formats.slot_filling import ENTITY_TYPES, Span, justifying_spans, provenance
from kbp.relations.filling import slot_fill
from kbp.relations.knowledge import Fact
from kbp.text.lexicon import GENDERS

_TAC_TYPES = {kind: name for name, kind in ENTITY_TYPES.items()}


def cold_start_lines(facts: Iterable[Fact], entities: Mapping[str, Row], run_id: str) -> Iterator[str]:
    mentions: dict[str, dict[str, dict[Span, str]]] = defaultdict(lambda: defaultdict(dict))
    relations: dict[str, set[str]] = defaultdict(set)
    nodes = {name: f":e{number}" for number, name in enumerate(entities, 1)}
    for fact in facts:
        for cited in fact.evidence:
            for name, span in ((fact.entity_id, cited.entity), (fact.filler_id, cited.filler)):
                if name and span:
                    text = cited.text[span[0] - cited.start : span[1] - cited.start]
                    mentions[name][cited.document][span] = text
        fill = slot_fill(fact)
        spans = justifying_spans(fill)
        value = nodes[fact.filler_id] if fact.filler_id else _quoted(fact.filler)
        if not fact.filler_id:
            spans = [fill.filler_span, *spans[:3]]  # a string's own place comes first
        cells = fact.slot, value, provenance(fill.document, spans), f"{fill.confidence:.4f}"
        relations[fact.entity_id or ""].add("\t".join(cells))
    yield f"{run_id}\n"
    for name in sorted(mentions):
        lines = [f"type\t{_TAC_TYPES[entities[name].type]}", *_mention_lines(mentions[name]), *sorted(relations[name])]
        yield from (f"{nodes[name]}\t{line}\n" for line in lines)


def _mention_lines(documents: Mapping[str, Mapping[Span, str]]) -> Iterator[str]:
    for document, texts in sorted(documents.items()):
        spans = sorted(texts)
        canonical = max(spans, key=lambda span: (texts[span].lower() not in GENDERS, len(texts[span])))
        for predicate, span in [*(("mention", span) for span in spans), ("canonical_mention", canonical)]:
            yield f"{predicate}\t{_quoted(texts[span])}\t{provenance(document, [span])}"


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", " ".join(text.split())) + '"'
