"""Run spaCy over documents and hand back plain sentences."""

import os
import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from kbp import downloads
from kbp.errors import KbpError
from kbp.text.casing import restore_case
from kbp.text.prose import Paragraph, paragraphs
from kbp.text.sentence import Sentence

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Span


def model_name() -> str:
    return os.environ.get("KBP_SPACY_MODEL") or f"{downloads.SPACY_MODEL}-{downloads.SPACY_MODEL_VERSION}"


def model_location() -> str:
    """What `spacy.load` takes. The default model is downloaded if need be."""
    return os.environ.get("KBP_SPACY_MODEL") or str(downloads.spacy_model())


@cache
def load_model(location: str) -> "Language":
    import spacy

    try:
        return spacy.load(location)
    except OSError as error:
        raise KbpError(f"Cannot load the spaCy model {location!r}. Install it, or unset KBP_SPACY_MODEL.") from error


def parse(documents: Sequence[tuple[str, bool]], model: str | None = None) -> list[list[Sentence]]:
    """The sentences of each (raw text, is it tagged) pair."""
    numbered = [list(enumerate(paragraphs(raw, tagged))) for raw, tagged in documents]
    parsed = iter(parse_paragraphs([piece for pieces in numbered for piece in pieces], model))
    return [[sentence for _ in pieces for sentence in next(parsed)] for pieces in numbered]


def parse_paragraphs(numbered: Sequence[tuple[int, Paragraph]], model: str | None = None) -> list[list[Sentence]]:
    """The sentences of each paragraph. A paragraph parses the same whatever stands around it."""
    language = load_model(model or model_location())
    texts = [restore_case(paragraph.text.rstrip(), language) for _, paragraph in numbered]
    docs = language.pipe(map(_without_angles, texts), batch_size=64)
    return [
        [_sentence(span, text, *piece) for span in doc.sents]
        for piece, text, doc in zip(numbered, texts, docs, strict=True)
    ]


def _without_angles(text: str) -> str:
    """Wire copy puts names and tickers in angle brackets, at which the parser would end the sentence."""
    return re.sub(r"<([^<>]{1,80})>", lambda name: f'"{name[1]}"' if " " in name[1] else f"({name[1]})", text)


def _sentence(span: "Span", text: str, number: int, paragraph: Paragraph) -> Sentence:
    tokens = list(span)
    raw_spans = [paragraph.raw_span(token.idx, token.idx + len(token)) for token in tokens]
    return Sentence(
        paragraph=number,
        text=text[span.start_char : span.end_char],
        words=[text[token.idx : token.idx + len(token)] for token in tokens],
        lemmas=[token.lemma_.lower() for token in tokens],
        tags=[token.tag_ for token in tokens],
        heads=[token.head.i - span.start for token in tokens],
        dependencies=[token.dep_ for token in tokens],
        entities=[f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type_ else "" for token in tokens],
        offsets=[token.idx - span.start_char for token in tokens],
        starts=[start for start, _ in raw_spans],
        ends=[end for _, end in raw_spans],
    )
