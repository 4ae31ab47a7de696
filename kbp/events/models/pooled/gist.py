"""Features of an event's documents as a whole, by which a value is judged to be zero or to go unsaid."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kbp.events.dossier import Story

_DENIALS = frozenset({"no", "not", "none", "nobody", "without"})
_LEAD_SENTENCES = 3
_WORD_WEIGHT = 0.25  # at 1, the hundreds of words would let the reader learn each event by heart


def hint_cue(word: str, denied: bool) -> str:
    return f"{'denies' if denied else 'affirms'}={word[:4].lower()}"


def hint_cues(stories: Sequence[Story], hints: Iterable[str]) -> dict[str, float]:
    """Which of the template's hints the stories use, as in "two survivors", and which they deny: "no survivors"."""
    stems = {hint[:4] for hint in hints}
    used = Counter(
        cue
        for story in stories
        for cue in sorted(
            {
                hint_cue(lemma, denied=not _DENIALS.isdisjoint(sentence.lemmas[max(token - 6, 0) : token]))
                for sentence in story.sentences
                for token, lemma in enumerate(sentence.lemmas)
                if lemma[:4] in stems
            }
        )
    )
    return {cue: 1 + count / len(stories) for cue, count in used.items()}


def gist_cues(stories: Sequence[Story]) -> dict[str, float]:
    """The words of the openings, and the verbs and nouns of the rest, by the share of stories that have them."""
    cues: dict[str, float] = {}
    for story in stories:
        words = {f"opening={lemma}" for s in story.sentences[:_LEAD_SENTENCES] for lemma in s.lemmas if lemma.isalpha()}
        words |= {
            f"anywhere={lemma}"
            for sentence in story.sentences
            for lemma, tag in zip(sentence.lemmas, sentence.tags, strict=True)
            if tag.startswith(("VB", "JJ")) or tag in ("NN", "NNS")
        }
        for word in sorted(words):
            cues[word] = cues.get(word, 0) + _WORD_WEIGHT / len(stories)
    return cues
