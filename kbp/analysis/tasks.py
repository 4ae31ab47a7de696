"""Event templates and the temporal task under one name, for the verbs that take either."""

from kbp.db.connection import Database
from kbp.events import labelling as events
from kbp.events.template import open_template, stored_template
from kbp.supervision.rules import Ballot
from kbp.tsf import labelling as tsf


def ballot_of(db: Database, task: str) -> Ballot:
    if task == tsf.TASK:
        return tsf.BALLOT
    return events.ballot(stored_template(db, task) or open_template(db, task))


def labelled(db: Database, task: str) -> tuple[Ballot, int]:
    """Bring the distant labels up to date, and give their run. No own rule is run, so a broken one can be replaced."""
    if task == tsf.TASK:
        return tsf.BALLOT, tsf.label(db, tsf.supervision(db))[0]
    template = open_template(db, task)
    return events.ballot(template), events.label(db, template, corrected=False).run
