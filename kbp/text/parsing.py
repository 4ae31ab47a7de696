"""Run spaCy over documents and hand back plain sentences."""

import os
import re
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from threadpoolctl import threadpool_limits

from kbp import downloads
from kbp.errors import KbpError
from kbp.text.casing import restore_case
from kbp.text.lemmas import RULE_PIPES, Lemmas
from kbp.text.prose import Paragraph, paragraphs
from kbp.text.sentence import Sentence

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.strings import StringStore
    from spacy.tokens import Doc

_BATCH = 160  # paragraphs
_NAMING_TAGS = frozenset({"NNP", "NNPS", "CD"})
_NUMERIC: list[int | str] = ["IDX", "LENGTH", "HEAD", "SENT_START", "ENT_IOB"]


def model_name() -> str:
    return os.environ.get("KBP_SPACY_MODEL") or f"{downloads.SPACY_MODEL}-{downloads.SPACY_MODEL_VERSION}"


def model_location() -> str:
    """What `spacy.load` takes. The default model is downloaded if need be."""
    return os.environ.get("KBP_SPACY_MODEL") or str(downloads.spacy_model())


@cache
def load_model(location: str) -> tuple["Language", Lemmas]:
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS multiplies these matrices twice as fast
    try:
        language = spacy.load(location)
    except OSError as error:
        raise KbpError(f"Cannot load the spaCy model {location!r}. Install it, or unset KBP_SPACY_MODEL.") from error
    return language, Lemmas(language)


def parse(documents: Sequence[tuple[str, bool]], model: str | None = None) -> list[list[Sentence]]:
    """The sentences of each (raw text, is it tagged) pair."""
    numbered = [list(enumerate(paragraphs(raw, tagged))) for raw, tagged in documents]
    parsed = iter(parse_paragraphs([piece for pieces in numbered for piece in pieces], model))
    return [[sentence for _ in pieces for sentence in next(parsed)] for pieces in numbered]


def parse_paragraphs(numbered: Sequence[tuple[int, Paragraph]], model: str | None = None) -> list[list[Sentence]]:
    """The sentences of each paragraph. A paragraph parses the same whatever stands around it."""
    language, lemmas = load_model(model or model_location())
    with threadpool_limits(1):  # the workers are the parallelism
        texts = restore_case([paragraph.text.rstrip() for _, paragraph in numbered], language)
        docs = _run(language, [_without_angles(text) for text in texts])
    lemmas.of(word for doc in docs for word in zip(_strings(doc, "ORTH"), _strings(doc, "TAG"), strict=True))
    return [_sentences(doc, text, lemmas, *piece) for piece, text, doc in zip(numbered, texts, docs, strict=True)]


def _run(language: "Language", texts: list[str]) -> list["Doc"]:
    docs = [language.make_doc(text) for text in texts]
    # A batch takes as many steps as its longest paragraph, so like goes with like.
    by_length = sorted(docs, key=len)
    for name, pipe in language.pipeline:
        if name not in RULE_PIPES:
            needing = [doc for doc in by_length if name != "ner" or _may_name_something(doc)]
            deque(pipe.pipe(needing, batch_size=_BATCH) if hasattr(pipe, "pipe") else map(pipe, needing), maxlen=0)
    return docs


def _may_name_something(doc: "Doc") -> bool:
    return not doc.has_annotation("TAG") or not _NAMING_TAGS.isdisjoint(_strings(doc, "TAG"))


def _strings(doc: "Doc", attribute: str) -> list[str]:
    return list(map(_string_table(doc.vocab.strings), doc.to_array(attribute).tolist()))


@cache
def _string_table(strings: "StringStore") -> Callable[[int], str]:
    return lru_cache(maxsize=100_000)(lambda key: str(strings[int(key)]))


def _without_angles(text: str) -> str:
    """Wire copy puts names and tickers in angle brackets, at which the parser would end the sentence."""
    return re.sub(r"<([^<>]{1,80})>", lambda name: f'"{name[1]}"' if " " in name[1] else f"({name[1]})", text)


def _sentences(doc: "Doc", text: str, lemmas: Lemmas, number: int, paragraph: Paragraph) -> list[Sentence]:
    """Read through arrays, as making an object of every token would cost as much as the tagger and parser."""
    if not doc:
        return []
    offsets, lengths, to_head, opens, inside = doc.to_array(_NUMERIC).astype("int64").T.tolist()
    words = [text[offset : offset + length] for offset, length in zip(offsets, lengths, strict=True)]
    tags, dependencies = _strings(doc, "TAG"), _strings(doc, "DEP")
    tagged = list(zip(words, tags, strict=True))
    lemma_of = lemmas.of(tagged)
    types = _strings(doc, "ENT_TYPE")
    entities = [f"{'I' if iob == 1 else 'B'}-{kind}" if kind else "" for iob, kind in zip(inside, types, strict=True)]
    raw_spans = [paragraph.raw_span(offset, offset + length) for offset, length in zip(offsets, lengths, strict=True)]
    firsts = [token for token, opening in enumerate(opens) if opening == 1 or token == 0]
    return [
        Sentence(
            paragraph=number,
            text=text[offsets[first] : offsets[end - 1] + lengths[end - 1]],
            words=words[first:end],
            lemmas=[lemma_of[word] for word in tagged[first:end]],
            tags=tags[first:end],
            heads=[token + step for token, step in enumerate(to_head[first:end])],
            dependencies=dependencies[first:end],
            entities=entities[first:end],
            offsets=[offset - offsets[first] for offset in offsets[first:end]],
            starts=[start for start, _ in raw_spans[first:end]],
            ends=[stop for _, stop in raw_spans[first:end]],
        )
        for first, end in pairwise([*firsts, len(doc)])
    ]
