"""Give ordinary case to text in capitals, in which a parser takes every word for a name."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from kbp.text.lexicon import MONTHS

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

_WORD = re.compile(r"(?<![\w'’])[^\W\d_]+")
_OPENING = re.compile(r"(?:\A|(?<!\b\w)[.!?][\"”]? )[\"“]?([^\W\d_])")
_FEWEST_WORDS = 4  # fewer are as likely to be acronyms
_TAGGING_PIPES = ("tok2vec", "transformer", "tagger")


def is_in_capitals(text: str) -> bool:
    return sum(map(str.islower, text)) * 20 < sum(map(str.isupper, text)) and len(_WORD.findall(text)) >= _FEWEST_WORDS


def restore_case(texts: Sequence[str], language: "Language") -> list[str]:
    """Each result has its text's length, so offsets hold."""
    shouted = [text for text in texts if is_in_capitals(text) and len(text) == len(text.lower()) == len(text.title())]
    drafts = (_WORD.sub(lambda word: _likely_case(word, language), text.lower()) for text in shouted)
    # The dictionary also lists "lima" and "front", so the tagger decides which of its words are names here.
    docs = language.pipe(drafts, disable=[name for name in language.pipe_names if name not in _TAGGING_PIPES])
    restored = {text: _with_names(text, doc, language) for text, doc in zip(shouted, docs, strict=True)}
    return [restored.get(text, text) for text in texts]


def _with_names(text: str, doc: "Doc", language: "Language") -> str:
    draft = doc.text
    letters = list(draft)
    names = {token.i for token in doc if token.tag_.startswith("NNP")}
    names |= {t.i for t in doc if not names.isdisjoint((t.i - 1, t.i + 1)) and _may_be_name(t.text, language)}
    starts = [token.idx for token in doc if token.i in names or _is_month(token)]
    for start in (*starts, *(opening.start(1) for opening in _OPENING.finditer(draft))):
        letters[start] = text[start]
    return "".join(letters)


def _likely_case(match: re.Match[str], language: "Language") -> str:
    word, before, after = match[0], match.string[match.start() - 1 : match.start()], match.string[match.end() :][:2]
    if word == "i" or re.match(r"-?\d", after) or (len(word) == 1 and after[:1] == "."):
        return word.upper()
    if _is_ordinary(word, language):
        return word
    unspeakable = not re.search("[aeiouy]", word) or (len(word) < 4 and word.title() not in language.vocab.strings)
    return word.upper() if unspeakable or before + after[:1] in ("()", "[]") else word.title()


def _may_be_name(word: str, language: "Language") -> bool:
    """Has the model seen it with a capital, but never inflected, as with "maria" and "salvador"?"""
    seen = language.vocab.strings
    inflected = (word + "s", word + "es", word[:-1] + "ies", word + "ly", word + "ed")
    is_plain = (
        word.isalpha() and not word.endswith(("s", "ed", "ing", "ly")) and word not in language.Defaults.stop_words
    )
    return is_plain and word.title() in seen and not any(form in seen for form in inflected)


def _is_month(token: "Token") -> bool:
    beside_number = any(other.is_digit for other in token.doc[max(token.i - 1, 0) : token.i + 2])
    return beside_number and len(token) > 2 and any(month.startswith(token.text) for month in MONTHS)


@cache
def _is_ordinary(word: str, language: "Language") -> bool:
    """Is it a function word, or a form of a word in the lemmatizer's dictionary?"""
    lookups = getattr(language.get_pipe("lemmatizer"), "lookups", None) if language.has_pipe("lemmatizer") else None
    if word in language.Defaults.stop_words or lookups is None or not lookups.has_table("lemma_index"):
        return True
    return any(
        word in lookups.get_table("lemma_exc").get(part, ()) or not _dictionary(language, part).isdisjoint(stems)
        for part in ("noun", "verb", "adj", "adv")
        for rules in [lookups.get_table("lemma_rules").get(part, ())]
        for stems in [[word, *(word.removesuffix(old) + new for old, new in rules if word.endswith(old))]]
    )


@cache
def _dictionary(language: "Language", part: str) -> frozenset[str]:
    return frozenset(language.get_pipe("lemmatizer").lookups.get_table("lemma_index")[part])  # type: ignore[attr-defined]
