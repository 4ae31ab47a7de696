"""Train the date classifier on the known facts."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import asdict, fields

from kbp.db.connection import Database
from kbp.db.runs import fingerprint
from kbp.extraction.pairs import Pair, identities_of
from kbp.extraction.training import Basis, Fit, Settings, Trained, Trainer, version_of
from kbp.extraction.voter_summary import VOTER_SUMMARY, CheckedVote, summarise
from kbp.knowledge import facts
from kbp.knowledge.records import records_in_force
from kbp.progress import counted, log, step
from kbp.supervision.corrections import corrections, users_say
from kbp.tsf.candidates import DateCandidate, find_candidates
from kbp.tsf.labelling import LABEL_SET, TASK, in_order, label, supervision
from kbp.tsf.model import DistantLabel, Method, fit


class DateTrainer(Trainer):
    def __init__(self, db: Database, queries: Sequence[Pair] = ()) -> None:
        """If it has to train a first model, it does so without the pairs of the `queries`."""
        super().__init__(db, TASK)
        self._queries = queries

    def train(self, method: Method, excluded: Set[str], seed: int) -> Trained:
        """`excluded` are the identities of the pairs to withhold."""
        db, known = self.db, supervision(self.db, excluded)
        if excluded:
            log.info("Withheld %s", counted(known.withheld, "known relation"))
        labels, found = label(db, known)
        corrected = corrections(db, LABEL_SET, labels)

        def fit_all() -> Fit:
            candidates = in_order(find_candidates(db, known.pairs)) if found is None else found
            examples = [
                (candidates[number], DistantLabel(rule, corrected.of.get((entity, mention), {})))
                for number, mention, entity, rule in db.rows(tuple[int, int, str, str], "tsf/votes", run=labels)
            ]
            trained = _fit(examples, method, seed)
            sources = db.column(int, "tsf/learned_from", run=labels)
            return Fit(trained, sources, {"model": trained.name})

        settings = {**asdict(method), "seed": seed, "withheld": known.withheld, "excluded": sorted(excluded)}
        return self.train_once((known.inputs, corrected.content, method, seed), settings, fit_all)

    def basis(self, settings: Settings) -> Basis:
        records = [row.digest for row in records_in_force(self.db, facts.TASK)]
        return Basis(version_of(TASK), fingerprint(records, users_say(self.db, TASK)))

    def train_first(self) -> Trained:
        return self.train(Method(), identities_of(self._queries), seed=0)

    def train_again(self, run: int, settings: Settings) -> Trained:
        excluded = set(settings.get("excluded", ()))
        if settings["withheld"] and not excluded:  # kbp 0.1 noted only which pairs it did learn from
            pairs = supervision(self.db).pairs
            excluded = identities_of(set(pairs) - seen_by(Trained.read(self.db, run), pairs))
        return self.train(
            Method(**{part.name: settings[part.name] for part in fields(Method)}), excluded, settings["seed"]
        )


def seen_by(trained: Trained, pairs: Sequence[Pair]) -> set[Pair]:
    seen = set(trained.fitted.parameters["identities"])
    return {pair for pair in pairs if not seen.isdisjoint(pair.identities())}


def _fit(examples: Sequence[tuple[DateCandidate, DistantLabel]], method: Method, seed: int) -> Trained:
    if not examples:
        log.warning("No dated fact is stated in the documents, so the cue rules will answer alone.")
    with step("Training"):
        fitted = fit(examples, method, seed)
    learned = {candidate.pair for candidate, _ in examples}
    fitted.parameters |= {"pairs": len(learned), "identities": sorted(identities_of(learned))}
    fitted.parameters[VOTER_SUMMARY] = summarise(_checked_votes(examples), len(examples))
    parts = (part.replace("_", " ") for part, is_used in asdict(method).items() if is_used and examples)
    return Trained(" + ".join(["cue rules", *parts]), fitted)


def _checked_votes(examples: Sequence[tuple[DateCandidate, DistantLabel]]) -> Iterator[CheckedVote]:
    """For each date, the label that each voter speaks for most."""
    for number, (candidate, known) in enumerate(examples):
        votes = [(own.scores[voter], voter, name) for name, own in candidate.support.items() for voter in own.scores]
        strongest = {voter: name for score, voter, name in sorted(votes) if score > 0}
        for voter, name in strongest.items():
            yield CheckedVote(voter, number, None if known.states_bound is None else name in known.allowed)
