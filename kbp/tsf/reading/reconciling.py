"""Votes that need the whole document: what a death ends, and which of a story's hints about today prevail."""

import re
from collections.abc import Sequence

from kbp.formats.relations import EMPLOYER, LEADER, RESIDENCES, SPOUSE
from kbp.tsf.labels import AHEAD, END, IN, OVER, START, Vote
from kbp.tsf.reading.date_rules import DEATH
from kbp.tsf.reading.scenes import Scene
from kbp.tsf.reading.story_rules import STAYS

_UNTIL_DEATH = re.compile(
    r"\b(?:until|till|to) (?:his|her) (?:\w+ )?(?:death|assassination)|\b(?:rest|remainder) of (?:his|her) life"
)


def reconcile(slot: str, is_story: bool, scenes: Sequence[Scene], ballots: Sequence[tuple[bool, list[Vote]]]) -> None:
    """Amend one document's votes in place. A ballot is (is it on the story's own date, its votes)."""
    today = [vote for is_today, votes in ballots if is_today for vote in votes]
    deaths = [votes for _, votes in ballots if any(vote.rule == DEATH.rule for vote in votes)]
    is_obituary = any(vote.rule == DEATH.rule for vote in today) or bool(deaths and today)
    strongest = {
        label: max((v.confidence for v in today if v.label == label), default=0) for label in (START, IN, OVER, AHEAD)
    }
    # At a company, one post can end while the person stays on in another.
    stays = slot in (EMPLOYER, LEADER) and any(vote.rule in (STAYS, "starts today") for vote in today)

    def stands(vote: Vote, is_today: bool) -> bool:
        if vote.rule == DEATH.rule:
            return True
        if vote.label in (END, OVER) and stays and (is_today or any(other.rule == STAYS for other in today)):
            return False
        if not is_today:
            return True
        if is_obituary:
            return vote.label == OVER
        if vote.rule == "starts today":
            return True
        rival = {IN: OVER, OVER: IN, AHEAD: IN}.get(vote.label)
        return rival is None or (vote.confidence >= strongest[rival] and not (vote.label == OVER and strongest[START]))

    for is_today, votes in ballots:
        votes[:] = [vote for vote in votes if stands(vote, is_today)]
    until_death = any(
        _UNTIL_DEATH.search(scene.sentence.text) and scene.others and scene.others[-1].ours for scene in scenes
    )
    was_former = any(vote.rule == "former" for vote in today)
    for votes in deaths:
        if until_death:
            votes.append(Vote("until death", END, 0.8))
        elif not was_former and (slot == SPOUSE or slot in RESIDENCES or is_story):
            votes.append(Vote("ends with death", END, 0.28 if votes[0] == DEATH else 0.27))
