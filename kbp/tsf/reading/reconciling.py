"""Votes that need the whole document: what a death ends, and which of a story's hints about today prevail."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from kbp.formats.relations import EMPLOYER, LEADER, RESIDENCES, SPOUSE
from kbp.tsf.labels import AHEAD, END, IN, OVER, START, Vote
from kbp.tsf.reading.date_rules import DEATH
from kbp.tsf.reading.scene import Scene
from kbp.tsf.reading.story_rules import CURRENT, FORMER, STARTS_TODAY, STAYS

_UNTIL_DEATH = re.compile(
    r"\b(?:until|till|to) (?:his|her) (?:\w+ )?(?:death|assassination)|\brest of (?:his|her) life"
)


class Ballot(NamedTuple):
    when: Literal["today", "future", "other"]  # "today" is the story's own date
    votes: list[Vote]


def reconcile(slot: str, is_story: bool, scenes: Sequence[Scene], ballots: Sequence[Ballot]) -> None:
    """Amend one document's votes in place."""
    today = [vote for ballot in ballots if ballot.when == "today" for vote in ballot.votes]
    deaths = [ballot.votes for ballot in ballots if any(vote.rule == DEATH.rule for vote in ballot.votes)]
    for when, votes in ballots:
        if slot in (EMPLOYER, LEADER):
            votes[:] = [vote for vote in votes if not _is_another_post(vote, when, today)]
        if when == "today":
            votes[:] = [vote for vote in votes if (vote.label == OVER if deaths else _prevails(vote, today))]
    until_death = any(_UNTIL_DEATH.search(s.sentence.text) and s.others and s.others[-1].ours for s in scenes)
    lasted = not any(vote.rule == FORMER for vote in today) and (slot == SPOUSE or slot in RESIDENCES or is_story)
    for votes in deaths:
        if until_death:
            votes.append(Vote("until death", END, 0.8))
        elif lasted:
            # The last resort, and a stated day of death goes before the obituary's own date.
            votes.append(Vote("ends with death", END, 0.28 if DEATH in votes else 0.27))


def _is_another_post(vote: Vote, when: str, today: Sequence[Vote]) -> bool:
    """At one company, a post can end or begin while the person stays."""
    rules = {other.rule for other in today}
    if vote.label in (END, OVER) and vote.rule != DEATH.rule:
        return STAYS in rules or (when == "today" and STARTS_TODAY in rules)
    return vote.label == START and when == "future" and CURRENT in rules and vote.rule != "joins"


def _prevails(vote: Vote, today: Sequence[Vote]) -> bool:
    def strongest(*labels: str) -> float:
        return max((other.confidence for other in today if other.label in labels), default=0)

    if vote.label == AHEAD:
        return not strongest(END) and vote.confidence >= strongest(IN)
    if vote.label == OVER:
        return not strongest(START) and vote.confidence >= strongest(IN)
    if vote.label == IN and vote.rule not in (STARTS_TODAY, STAYS):
        return not strongest(END) and vote.confidence >= strongest(OVER)
    return True
