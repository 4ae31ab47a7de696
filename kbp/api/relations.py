"""The verbs that discover relations, and those that ask of the knowledge base and hand it on."""

import datetime
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO

from kbp.api import grids
from kbp.api.arguments import Data, Definition, File, path, readable, several
from kbp.api.sources import document_sources
from kbp.api.workspace import Workspace, resolve_again
from kbp.db.runs import latest_run, previewing
from kbp.errors import InputError, KbpError
from kbp.formats.encoding import taking_encoding
from kbp.progress import listed, log
from kbp.results import Results

if TYPE_CHECKING:
    from kbp.db.connection import Database
    from kbp.extraction.training import Trained
    from kbp.relations.filling import SlotAnswer
    from kbp.relations.knowledge import Fact, Held
    from kbp.relations.limits import Limits
    from kbp.schemas.relation import Relation
    from kbp.text.period import Period


class PublishedRun(NamedTuple):
    id: int
    task: str
    step: str
    created_at: datetime.datetime
    threshold: float | None
    facts: int  # those of its facts that the knowledge base shows


class RelationVerbs(Workspace):
    def declare_relation(self, file: Definition) -> "Relation":
        """Add the relation that a TOML file or a dictionary defines. Facts of it can then be loaded, and discovered."""
        from kbp.knowledge.declaring import declare

        with self._writing() as db:
            relation = declare(db, file if isinstance(file, Mapping) else path(file))
            resolve_again(db)  # its types, its inverse or how many values it takes may have changed
            return relation

    def relations(self) -> "dict[str, Relation]":
        """The built-in and the declared relations, by name."""
        from kbp.knowledge.relations import relations

        with self._reading() as db:
            return relations(db)

    def train_relations(self, *, exclude: Data | None = None) -> "Trained":
        """Learn from the known facts that the documents state, but nothing of the entities of the queries `exclude`."""
        from kbp.formats.slot_filling import read_slot_queries
        from kbp.relations.training import RelationTrainer
        from kbp.text.words import plain

        queries = [] if exclude is None else read_slot_queries(readable(exclude))
        with self._writing() as db:
            return RelationTrainer(db).train({plain(query.name) for query in queries})

    def discover_relations(
        self,
        *,
        out: File | None = None,
        threshold: float | None = None,
        sources: Sequence[Data] = (),
        slots: Sequence[str] = (),
        subjects: bool = False,
    ) -> "Results[Fact]":
        """Put dated facts from all documents, or those of `sources`, in the knowledge base, and write them to `out`.

        `slots` limits it to those slots, and `subjects` to facts about the subjects of pages. All other facts stay in
        the knowledge base, and are neither returned nor written. `out` is JSON Lines, unless it is a .csv or .xlsx.
        """
        from kbp.relations.export import discovery_format, write_facts

        kind = discovery_format(path(out)) if out else ""
        with self._output(out), self._writing() as db:
            facts = Results(_discovered(db, threshold, sources, slots, subjects), grids.fact_grid)
            if out:
                write_facts(db, path(out), kind, facts)
        return facts

    def discover_relations_into(
        self,
        out: File | TextIO,
        *,
        threshold: float | None = None,
        sources: Sequence[Data] = (),
        slots: Sequence[str] = (),
        subjects: bool = False,
    ) -> Counter[str]:
        """As `discover_relations`, but with no list of the facts in memory. Returns how many have each status."""
        from kbp.relations.export import discovery_format, write_facts

        target = path(out) if isinstance(out, str | os.PathLike) else out
        file = target if isinstance(target, Path) else None
        kind, statuses = discovery_format(file) if file else "jsonl", Counter[str]()

        def counting(facts: "Iterable[Fact]") -> "Iterator[Fact]":
            for fact in facts:
                statuses[fact.status] += 1
                yield fact

        with self._output(file), self._connected() as db:
            with self._writing():  # not for as long as a slow reader of the output takes
                facts = _discovered(db, threshold, sources, slots, subjects)
                first = list(islice(facts, 1))  # by which the server has set them all aside
            write_facts(db, target, kind, counting(chain(first, facts)))
        return statuses

    def fill_relations(
        self,
        queries: Data,
        *,
        out: File | None = None,
        year: int = 2014,
        temporal_queries: File | None = None,
        threshold: float | None = None,
        run_id: str = "kbp",
    ) -> "Results[SlotAnswer]":
        """Answer TAC slot-filling queries, in that year's format and, if asked, as queries for `fill_tsf`.

        `queries` is a TAC file, or a DataFrame or dictionaries with `name` and `enttype` (PER, ORG or GPE).
        """
        from kbp.formats.output import write_whole
        from kbp.formats.slot_filling import YEARS, read_slot_queries
        from kbp.formats.tac import check_run_id
        from kbp.relations.filling import fill
        from kbp.relations.limits import UNLIMITED

        check_run_id(run_id)
        if year not in YEARS:
            raise KbpError(f"There is no format of {year}; use 2013 or 2014.")
        if out and temporal_queries and path(out).resolve() == path(temporal_queries).resolve():
            raise KbpError("The submission and the temporal queries need a file each.")
        asked = read_slot_queries(readable(queries))
        with self._output(out, queries), self._output(temporal_queries, queries), self._measuring() as db:
            discovery = latest_run(db, "relations", "discover")
            latest = discovery.settings if discovery else {}
            if sources := db.value(list[int], "relations/discovered_sources"):
                log.info("Only the sources that were discovered are read; kbp relations discover reads all")
            run = _discover(db, latest.get("threshold") if threshold is None else threshold, sources, UNLIMITED)
            _warn_if_learned(db, [query.name for query in asked])
            with previewing(db, run):
                answers = fill(db, asked)
            if out:
                with write_whole(path(out)) as written:
                    written.writelines(line for answer in answers for line in answer.lines(run_id, year))
            if temporal_queries:
                with write_whole(path(temporal_queries)) as written:
                    written.writelines(line for answer in answers for line in answer.temporal_queries())
        return Results(answers, grids.slot_answer_grid)

    @taking_encoding
    def validate_relations(
        self, submission: File, *, queries: Data | None = None, encoding: str | None = None
    ) -> Results[InputError]:
        """The faults of a slot-filling submission or a Cold Start KB; none if it is sound."""
        from kbp.formats.slot_filling import read_slot_queries
        from kbp.relations.validation import validate

        asked = [] if queries is None else read_slot_queries(readable(queries))
        with self._reading() as db:
            return Results(validate(db, path(submission), asked), grids.fault_grid)

    def runs(self) -> Results[PublishedRun]:
        """The discoveries and fills that can be withdrawn, latest first."""
        with self._reading() as db:
            return Results.of(PublishedRun, db.rows(PublishedRun, "relations/runs"))

    def withdraw(self, run: int | None = None) -> int:
        """Take a run, by default the latest discovery, out of the knowledge base. The one before it is back."""
        with self._writing() as db, db.transaction():
            withdrawn = db.value(int, "relations/withdraw", run=run)
            resolve_again(db)
        if withdrawn is None:
            what = "discovery" if run is None else f"run {run}"
            raise KbpError(f"There is no {what} to withdraw. kbp runs lists the runs that can be.")
        return withdrawn

    def ask(self, entity: str, slot: str | None = None, *, on: datetime.date | str | int) -> "Results[Held]":
        """The relations of an entity, by name or id, that held on a day or in a month or year, the certain first."""
        from kbp.relations.knowledge import Held, ask

        with self._reading() as db:
            return Results.of(Held, ask(db, entity, slot, _period(on)))

    def timeline(self, entity: str, slot: str | None = None) -> "Results[Held]":
        """The relations of an entity, by name or id, in order of time."""
        from kbp.relations.knowledge import Held, ask

        with self._reading() as db:
            return Results.of(Held, ask(db, entity, slot, None))

    def export(
        self,
        out: File | TextIO,
        *,
        format: str | None = None,
        origins: Sequence[str] = (),
        statuses: Sequence[str] = (),
        slots: Sequence[str] = (),
        templates: Sequence[Definition] = (),
        min_confidence: float = 0,
        run_id: str = "kbp",
    ) -> int:
        """Write the knowledge base, or the facts that pass every filter, and return how many facts that was.

        `format` is csv, xlsx, jsonl, graphml, neo4j, gephi, rdf or coldstart; by default the file's name says which.
        For neo4j and gephi, kb.csv stands for the two files kb.nodes.csv and kb.edges.csv.
        """
        from kbp.formats.tac import check_run_id
        from kbp.relations.export import chosen_format, export, files_of
        from kbp.relations.export.selection import Selection

        check_run_id(run_id)
        target = path(out) if isinstance(out, str | os.PathLike) else out
        kind = chosen_format(format, target if isinstance(target, Path) else None)
        files = files_of(kind, target) if isinstance(target, Path) else []
        names = [_template_name(template) for template in several(templates)]
        selection = Selection(several(origins), several(statuses), several(slots), names, min_confidence)
        with ExitStack() as guards:
            for file in files:
                guards.enter_context(self._output(file, is_copy=True))
            with self._reading() as db:
                count = export(db, target, kind, selection, run_id)
        if files[1:]:
            log.info("Wrote %s and %s", *files)
        return count


def _template_name(template: Definition) -> str:
    from kbp.events.template import Template
    from kbp.formats.settings import read_settings

    if isinstance(template, Mapping):
        return str(template.get("name"))
    return read_settings(Template, path(template)).name if path(template).suffix.lower() == ".toml" else str(template)


def _discovered(
    db: "Database", threshold: float | None, sources: Sequence[Data], slots: Sequence[str], subjects: bool
) -> "Iterator[Fact]":
    from kbp.knowledge.relations import relations, slots_named
    from kbp.relations.knowledge import read_relations
    from kbp.relations.limits import Limits

    read, known = document_sources(db, sources), relations(db)
    wanted = slots_named(known, several(slots))
    run = _discover(db, threshold, read, Limits.of(known, wanted, subjects))
    about = db.column(str, "relations/subjects", run=run) if subjects else None
    return (fact for fact in read_relations(db, about, read) if not wanted or fact.slot in wanted)


def _discover(db: "Database", threshold: float | None, sources: list[int] | None, limits: "Limits") -> int:
    from kbp.relations.discovery import LOWEST_THRESHOLD, THRESHOLD, discover
    from kbp.relations.training import RelationTrainer
    from kbp.tsf.dating import ModelDater

    if threshold is not None and not LOWEST_THRESHOLD <= threshold <= 1:
        raise KbpError(f"The threshold must be from {LOWEST_THRESHOLD} to 1, not {threshold}.")
    if not db.value(int, "corpus/state"):
        raise KbpError("No documents are loaded. Start with: kbp load documents FILE")
    threshold = THRESHOLD if threshold is None else float(threshold)
    return discover(db, RelationTrainer(db).latest(), ModelDater(db), threshold, sources and sorted({*sources}), limits)


def retrain_and_rediscover(db: "Database") -> None:
    """With the sources, limits and thresholds of the discoveries that stand."""
    from kbp.relations.limits import Limits
    from kbp.relations.training import RelationTrainer

    RelationTrainer(db).retrain()
    for limits, threshold, sources in db.rows(tuple[dict[str, Any], float, list[int] | None], "relations/asked"):
        _discover(db, threshold, sources, Limits(tuple(limits.get("slots", ())), limits.get("subjects", False)))


def _warn_if_learned(db: "Database", names: list[str]) -> None:
    from kbp.text.words import plain

    training = latest_run(db, "relations", "train")
    excluded = training.settings.get("excluded", ()) if training else ()
    if known := db.column(str, "relations/known_entities", names=[own for own in names if plain(own) not in excluded]):
        advice = "to score fairly, run kbp relations train --exclude QUERIES"
        log.warning("The model may have learned from loaded facts on %s; %s", listed(known), advice)


def _period(when: datetime.date | str | int) -> "Period":
    from kbp.formats.values import parse_period

    with suppress(ValueError):
        if period := parse_period(str(when)[:10] if isinstance(when, datetime.date) else str(when).strip()):
            return period
    raise KbpError(f"{when!r} is not a day, a month or a year. Write it as 2004-03-09, 2004-03 or 2004.")
