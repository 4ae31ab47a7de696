"""kbp relations"""

import sys
from pathlib import Path
from typing import Annotated

import typer

import kbp
from kbp.cli.common import Encoding, Out, RunId, existing_workspace, group, with_workers, workspace_if_any
from kbp.cli.output import print_table, report_faults
from kbp.progress import counted, log

app = group("Find new facts about people and organisations in the text, and date them.")

Threshold = Annotated[
    float | None, typer.Option(metavar="P", help="How likely a sentence must make a fact. Default: 0.5.")
]


@app.command()
def declare(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="TOML: name, entity, filler, wordings.")],
) -> None:
    """Add a relation of your own."""
    from kbp.schemas.relation import built_in

    with kbp.KnowledgeBase() as kb:
        relation = kb.declare_relation(file)
    print(f"declared {relation.name}: {relation.entity} to {' or '.join(relation.fillers)}")
    if "wordings" not in relation.definition() and relation.name not in built_in() and not relation.inverse:
        made = " and ".join(f'"{wording}"' for wording in relation.wordings)
        log.info("From its name, kbp takes it to be worded %s. Add wordings to the file to find more.", made)


@app.command("list")
def list_relations() -> None:
    """Show the built-in relations, and your own."""
    with workspace_if_any() as kb:
        relations = kb.relations().values()
    rows = (
        (
            r.name,
            r.entity,
            r.level or " or ".join(r.fillers),
            "many" if r.many else "one",
            "yes" if r.temporal else "no",
            r.converse,
        )
        for r in relations
    )
    print_table(["slot", "entity", "filler", "values", "dated", "inverse"], rows)


@app.command()
@with_workers
def train(
    exclude: Annotated[
        Path | None, typer.Option(metavar="QUERIES", help="Learn nothing of these slot-filling queries' entities.")
    ] = None,
) -> None:
    """Learn from the known facts, your verdicts and your rules."""
    with existing_workspace() as kb:
        print(f"trained on {counted(kb.train_relations(exclude=exclude).pairs, 'relation')}")


@app.command()
@with_workers
def discover(
    out: Out = None,
    threshold: Threshold = None,
    source: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Read only the documents loaded from here. Others keep their facts."),
    ] = None,
    slot: Annotated[
        list[str] | None, typer.Option("--slot", metavar="SLOT", help="Find only this slot. Others keep their facts.")
    ] = None,
    subjects: Annotated[bool, typer.Option("--subjects", help="Find only facts about the subjects of pages.")] = False,
) -> None:
    """Propose facts for the whole corpus, and put them in the knowledge base. --out is .jsonl, .csv or .xlsx."""
    with existing_workspace() as kb:
        counts = kb.discover_relations_into(
            out or sys.stdout, threshold=threshold, sources=source or (), slots=slot or (), subjects=subjects
        )
    statuses = ", ".join(f"{counts[status]:,} {status}" for status in ("new", "confirming", "conflicting"))
    log.info("Discovered %s: %s", counted(counts.total(), "fact"), statuses)


@app.command()
@with_workers
def fill(
    queries: Annotated[Path, typer.Argument(metavar="QUERIES", help="TAC slot-filling queries, in XML.")],
    out: Out = None,
    year: Annotated[int, typer.Option("--format", metavar="YEAR", help="2013 or 2014.")] = 2014,
    temporal_queries: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the answers as queries for kbp tsf fill.")
    ] = None,
    threshold: Annotated[float | None, typer.Option(metavar="P", help="Default: that of the last discovery.")] = None,
    run_id: RunId = "kbp",
) -> None:
    """Answer slot-filling queries with a TAC submission."""
    with existing_workspace() as kb:
        answers = kb.fill_relations(
            queries, out=out, year=year, temporal_queries=temporal_queries, threshold=threshold, run_id=run_id
        )
    if not out:
        sys.stdout.writelines(line for answer in answers for line in answer.lines(run_id, year))
    answered = sum(any(answer.slots.values()) for answer in answers)
    log.info("Answered %d of %s", answered, counted(len(answers), "query", "queries"))


@app.command()
@with_workers
def validate(
    submission: Annotated[Path, typer.Argument(metavar="FILE", show_default=False)],
    queries: Annotated[Path | None, typer.Option(metavar="FILE", help="The queries that it answers.")] = None,
    encoding: Encoding = None,
) -> None:
    """Check a slot-filling submission or a Cold Start KB against the stored documents."""
    with workspace_if_any() as kb:
        faults = kb.validate_relations(submission, queries=queries, encoding=encoding)
    report_faults(submission, faults)
