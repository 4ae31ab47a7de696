"""Parse documents into plain sentences that know their place in the raw text."""

import os
from collections.abc import Sequence
from functools import cache
from itertools import chain, pairwise
from operator import add
from typing import TYPE_CHECKING

from kbp import downloads
from kbp.batching import sized_batches
from kbp.text.prose import Paragraph, paragraphs
from kbp.text.sentence import Sentence

if TYPE_CHECKING:
    from kbp.text.pipeline import SpacyPipeline, Tokens

_MOST_WORDS_REMEMBERED = 500_000
_CHARACTERS_AT_ONCE = 100_000  # the model holds its vectors for all of them


def model_name() -> str:
    return os.environ.get("KBP_SPACY_MODEL") or f"{downloads.SPACY_MODEL}-{downloads.SPACY_MODEL_VERSION}"


def model_location() -> str:
    """What `spacy.load` takes. The default model is downloaded if need be."""
    return os.environ.get("KBP_SPACY_MODEL") or str(downloads.spacy_model())


@cache
def load_model(location: str) -> "SpacyPipeline":
    from kbp.text.pipeline import SpacyPipeline

    return SpacyPipeline(location)


def parse(documents: Sequence[tuple[str, bool]], model: str | None = None) -> list[list[Sentence]]:
    """The sentences of each (raw text, is it tagged) pair."""
    numbered = [list(enumerate(paragraphs(raw, tagged))) for raw, tagged in documents]
    parts = sized_batches(chain.from_iterable(numbered), lambda piece: len(piece[1].text), _CHARACTERS_AT_ONCE)
    parsed = (sentences for part in parts for sentences in parse_paragraphs(part, model))
    return [[sentence for _ in pieces for sentence in next(parsed)] for pieces in numbered]


def parse_paragraphs(numbered: Sequence[tuple[int, Paragraph]], model: str | None = None) -> list[list[Sentence]]:
    """The sentences of each paragraph. A paragraph parses the same whatever stands around it, or came before."""
    pipeline = load_model(model or model_location())
    read = pipeline.read([paragraph.text.rstrip() for _, paragraph in numbered])
    if pipeline.new_words() > _MOST_WORDS_REMEMBERED:
        load_model.cache_clear()  # spaCy keeps every word that it has read, so memory would grow with the corpus
    return [_sentences(tokens, *piece) for piece, tokens in zip(numbered, read, strict=True)]


def _sentences(tokens: "Tokens", number: int, paragraph: Paragraph) -> list[Sentence]:
    offsets, words = tokens.offsets, tokens.words
    starts, ends = paragraph.raw_spans(offsets, list(map(add, offsets, map(len, words))))
    return [
        Sentence(
            paragraph=number,
            text=tokens.text[offsets[first] : offsets[end - 1] + len(words[end - 1])],
            words=words[first:end],
            lemmas=tokens.lemmas[first:end],
            tags=tokens.tags[first:end],
            heads=[token + step for token, step in enumerate(tokens.steps_to_head[first:end])],
            dependencies=tokens.dependencies[first:end],
            entities=tokens.entities[first:end],
            offsets=[offset - offsets[first] for offset in offsets[first:end]],
            starts=starts[first:end],
            ends=ends[first:end],
        )
        for first, end in pairwise([*tokens.sentence_openers, len(words)])
    ]
