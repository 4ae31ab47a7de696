"""Train the date classifier on the known facts, and keep it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

from kbp.db.connection import Database
from kbp.db.models import latest_model_run, read_model, save_model
from kbp.db.runs import fingerprint, reuse_run, start_run
from kbp.knowledge import facts
from kbp.learn.stored import StoredModel
from kbp.progress import counted, log, step
from kbp.supervision.corrections import corrections, users_say
from kbp.tsf.candidates import find_candidates
from kbp.tsf.labelling import BALLOT, LEARNER_VERSION, TASK, in_order, label, supervision
from kbp.tsf.model import DistantLabel, Method, fit
from kbp.tsf.pairs import Pair


@dataclass
class Trained:
    run: int
    fitted: StoredModel = field(repr=False)

    @property
    def pairs(self) -> int:
        """How many known relations it found in the text and learned from."""
        return int(self.fitted.parameters["pairs"])

    def has_seen(self, pairs: Sequence[Pair]) -> list[bool]:
        seen = set(self.fitted.parameters["identities"])
        return [not seen.isdisjoint(pair.identities()) for pair in pairs]


def train(db: Database, method: Method, exclude: Sequence[Pair] = (), seed: int = 0) -> Trained:
    known = supervision(db, exclude)
    if exclude:
        log.info("Withheld %s", counted(known.withheld, "known relation"))
    labels, candidates = label(db, known)
    corrected = corrections(db, BALLOT, labels)
    inputs = fingerprint(known.inputs, corrected.content, method, seed)
    if run := reuse_run(db, TASK, "train", inputs):
        log.info("The model is up to date")
        return Trained(run, read_model(db, run))
    if candidates is None:
        candidates = in_order(find_candidates(db, known.pairs))
    votes = db.rows("tsf/votes", run=labels)
    rules = {v.number: DistantLabel(v.rule, corrected.of.get((v.entity, v.mention), {})) for v in votes}
    if not rules:
        log.warning("No dated fact is stated in the documents, so the cue rules will answer alone.")
    with step("Training"):
        fitted = fit([candidates[number] for number in rules], list(rules.values()), method, seed)
    learned = {candidates[number].pair for number in rules}
    fitted.parameters["pairs"] = len(learned)
    fitted.parameters["identities"] = sorted({identity for pair in learned for identity in pair.identities()})
    name = " + ".join(
        ["cue rules", *(part.replace("_", " ") for part, used in asdict(method).items() if used and rules)]
    )
    settings = {**asdict(method), "model": name, "seed": seed, "withheld": known.withheld, "knowledge": _knowledge(db)}
    with db.transaction():
        sources = (row.source for row in db.rows("tsf/learned_from", run=labels))
        run = start_run(db, TASK, "train", inputs, settings, sources=sources)
        save_model(db, run, name, fitted)
    return Trained(run, fitted)


def latest_model(db: Database, queries: Sequence[Pair]) -> Trained:
    """The model last trained. If there is none, one is trained without the queries' pairs."""
    run = latest_model_run(db, TASK, is_stale)
    return Trained(run, read_model(db, run)) if run else train(db, Method(), queries)


def is_stale(db: Database, settings: Mapping[str, object]) -> bool:
    return settings["knowledge"] != _knowledge(db)


def _knowledge(db: Database) -> str:
    records = [row.digest for row in db.rows("knowledge/records", task=facts.TASK)]
    return fingerprint(records, users_say(db, TASK), LEARNER_VERSION)
