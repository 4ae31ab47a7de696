"""Where each date stands among the mentions of the pair, in the order of the document."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from kbp.extraction.excerpts import Excerpt
from kbp.text.grammar import in_brackets
from kbp.text.scene import Dated, Participant, Scene

FAR = 9  # dates: any more are not counted


class Placing(NamedTuple):
    """The anchor is the side that a page must name, because the page is about the other."""

    after: int = FAR  # how many dates lie between the last anchor and this one
    before: int = FAR  # and between this one and the next anchor
    form: str = "none"  # of the nearest anchor in its sentence: full, short, pronoun and so on
    distance: int | None = None  # from that anchor, as the bits of a count of words. Below 0 if the date comes first
    names_between: int = 0  # other people, posts and bodies between the two, up to 2
    follows_rival: bool = False  # as in "and Ian Lund (1998-2002)"
    section: str = "none"  # "own" under a heading that names the anchor, and "next" in the section after


def is_heading(excerpt: Excerpt, scene: Scene) -> bool:
    return len(excerpt.text.words(scene.sentence.paragraph)) < 8 and not scene.dates


def placings(excerpt: Excerpt, scenes: Sequence[Scene]) -> dict[tuple[int, int], Placing]:
    """By the number of the sentence, and where the date starts in its text."""
    anchors = [[span for span in (s.people if excerpt.on_other else s.others) if span.ours] for s in scenes]
    named = [(number, span.first) for number, own in enumerate(anchors) for span in own if span.form == "name"]
    dated = [(number, date) for number, scene in enumerate(scenes) for date in scene.dates if date.mention.earliest]
    places = [(number, date.first) for number, date in dated]
    ranks = [bisect_left(places, place) for place in named]
    sections = _sections(excerpt, scenes, anchors)
    found = {}
    for rank, (number, date) in enumerate(dated):
        nearest = min(
            anchors[number], key=lambda span: (span.form != "name", abs(span.first - date.first)), default=None
        )
        following = bisect_left(named, places[rank])
        placing = Placing(
            min(rank - ranks[following - 1], FAR) if following else FAR,
            min(ranks[following] - rank - 1, FAR) if following < len(named) else FAR,
            section=sections[number],
        )
        found[number, date.mention.start] = (
            _beside(placing, excerpt, scenes[number], nearest, date) if nearest else placing
        )
    return found


def _beside(placing: Placing, excerpt: Excerpt, scene: Scene, anchor: Participant, date: Dated) -> Placing:
    rivals = {span for span in (*scene.people, *scene.others) if not span.ours and span.form == "name"}
    is_after = anchor.first < date.first
    gap = range(anchor.end, date.first) if is_after else range(date.end, anchor.first)
    bracket = in_brackets(scene.sentence, date.first)
    return placing._replace(
        form=_form(excerpt, scene, anchor),
        distance=len(gap).bit_length() if is_after else -len(gap).bit_length() - 1,
        names_between=min(sum(span.first in gap for span in rivals), 2),
        follows_rival=any(span.end == bracket and span.first > anchor.end for span in rivals),
    )


def _form(excerpt: Excerpt, scene: Scene, anchor: Participant) -> str:
    if anchor.form != "name":
        return anchor.form
    sentence = scene.sentence
    paragraph, start = excerpt.text.paragraphs[sentence.paragraph], sentence.starts[anchor.first]
    references = (excerpt.people if excerpt.on_other else excerpt.others).get(sentence.paragraph, [])
    return next((own.form for own in references if paragraph.raw_span(own.start, own.end)[1] > start), "short")


def _sections(excerpt: Excerpt, scenes: Sequence[Scene], anchors: Sequence[Sequence[Participant]]) -> list[str]:
    sections, section, paragraph = [], "none", -1
    for scene, own in zip(scenes, anchors, strict=True):
        if scene.sentence.paragraph > paragraph + 1:
            section = "none"
        if is_heading(excerpt, scene):
            section = "own" if own else "next" if section == "own" else "none"
        paragraph = scene.sentence.paragraph
        sections.append(section)
    return sections
