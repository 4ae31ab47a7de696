"""Noun phrases, cut in the several ways in which people name a thing."""

from collections.abc import Iterator

from kbp.text.lexicon import PERSON_WORDS
from kbp.text.sentence import Sentence

_MODIFIERS = ("compound", "amod", "nmod", "npadvmod", "advmod")
_MOST_MODIFIERS = 6
_LONGEST_PHRASE = 10  # tokens
_SINGULAR_DETERMINERS = ("a", "an", "another")


def find_phrases(sentence: Sentence) -> list[tuple[int, int]]:
    """For "two powerful car bombs": that, "powerful car bombs", "car bombs" and "bombs"; and "group of armed men".

    A noun inside a compound is a phrase too, as "dynamite" is in "dynamite attack".
    """
    spans: set[tuple[int, int]] = set()
    for head in range(len(sentence.words)):
        # Part of a person's name is left to `find_names`.
        if not _is_noun(sentence, head) or sentence.entities[head + 1 : head + 2] == ["I-PERSON"]:
            continue
        starts = _starts(sentence, head)
        spans.update((first, head + 1) for first in starts)
        if (end := _end_of_complement(sentence, head)) and end - starts[-1] <= _LONGEST_PHRASE:
            spans.update((first, end) for first in (head, starts[-1]))
    return sorted(spans)


def find_individuals(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """Phrases that count one person without a number: "a 19-year-old man", "Man" in a headline, "another"."""
    for head, lemma in enumerate(sentence.lemmas):
        children = sentence.children[head]
        if lemma == "another" and sentence.dependencies[head] != "det":
            yield head, head + 1
        elif lemma in PERSON_WORDS and sentence.tags[head] in ("NN", "NNP") and _heads_phrase(sentence, head):
            articles = [child for child in children if sentence.lemmas[child] in _SINGULAR_DETERMINERS]
            if not any(sentence.dependencies[c] in ("det", "nummod") and c not in articles for c in children):
                yield min([*articles, _starts(sentence, head)[-1]]), head + 1


def _is_noun(sentence: Sentence, token: int) -> bool:
    is_word = any(map(str.isalpha, sentence.words[token])) and sentence.words[token + 1 : token + 2] != ["-"]
    return is_word and sentence.tags[token].startswith("NN")


def _heads_phrase(sentence: Sentence, token: int) -> bool:
    return _is_noun(sentence, token) and sentence.dependencies[token] != "compound"


def _starts(sentence: Sentence, head: int) -> list[int]:
    """Where the phrase can start, from the head outwards."""
    starts, first = [head], head
    while first > max(head - _MOST_MODIFIERS, 0) and _modifies(sentence, first - 1, head):
        first -= 1
        hyphenated = "-" in sentence.words[max(first - 1, 0) : first + 1]
        if not hyphenated and sentence.words[first][0].isalnum():
            starts.append(first)
    return starts


def _modifies(sentence: Sentence, token: int, head: int) -> bool:
    if "-" in sentence.words[token : token + 2] or sentence.tags[token] in ("NNP", "JJ"):
        return True
    return token < sentence.heads[token] <= head and sentence.dependencies[token] in (*_MODIFIERS, "nummod")


def _end_of_complement(sentence: Sentence, head: int) -> int | None:
    if sentence.lemmas[head + 1 : head + 2] != ["of"]:
        return None
    objects = [child for child in sentence.children[head + 1] if sentence.dependencies[child] == "pobj"]
    return objects[0] + 1 if objects and objects[0] > head else None
