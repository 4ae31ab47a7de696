"""The command line: a thin layer over `KnowledgeBase`, and the only code that prints."""

import atexit
import gc
import io
import os
import sys

import typer

from kbp.cli import analysis, db, entities, events, judge, knowledge, load, relations, rules, teacher, tsf, workspace
from kbp.cli.common import group
from kbp.cli.messages import show_messages
from kbp.cli.output import printable
from kbp.errors import KbpError, system_failures

app: typer.Typer = group(
    "Learn from a table of known facts and a pile of text, and fill in the rows that you lack.\n\n"
    "Data lives in a private PostgreSQL server in KBP_HOME (default .kbp), or in your own at KBP_DATABASE_URL. "
    "Start with: kbp demo"
)
app.add_typer(workspace.app)
app.add_typer(analysis.app)
app.add_typer(knowledge.app)
app.add_typer(teacher.app)
app.add_typer(load.app, name="load")
app.add_typer(events.app, name="events")
app.add_typer(tsf.app, name="tsf")
app.add_typer(relations.app, name="relations")
app.add_typer(entities.app, name="entities")
app.add_typer(rules.app, name="rules")
app.add_typer(judge.app, name="judge")
app.add_typer(db.app, name="db")


def main() -> None:
    atexit.register(gc.freeze)  # or Python looks through every object of the models once more on its way out
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        with system_failures(), show_messages():
            app(prog_name="kbp")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KbpError as error:
        sys.exit("\n".join(map(printable, f"kbp: {error}".split("\n"))))
