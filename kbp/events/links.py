"""Load the user's own word on which document is about which event."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from kbp.db.connection import Database
from kbp.db.sources import LoadCounts, load_sources
from kbp.errors import InputError
from kbp.events.template import Template
from kbp.formats.tables import Table
from kbp.progress import counted, listed, log

Link = tuple[str, str]


def load_links(
    db: Database, template: Template, paths: Sequence[Path], renames: Mapping[str, str], skip_bad: bool
) -> LoadCounts:
    def read(path: Path) -> Iterator[Link | InputError]:
        return Table(path, ["event", "document"], [], renames).read(lambda r: (r.name("event"), r.name("document")))

    def store(source: int, given: Iterator[Link], counts: LoadCounts) -> None:
        lines = list(given)
        links, stored = set(lines), db.rows("events/links", template=template.name)
        new = links - {(row.event, row.document) for row in stored}
        own = {(row.event, row.document) for row in stored if row.source == source}
        # A link has no id. One that the file has dropped was corrected if the file still names its event or document.
        events, documents = {event for event, _ in links}, {document for _, document in links}
        corrected = [link for link in own - links if link[0] in events or link[1] in documents]
        if counts.rejected:  # a skipped line may be one of them
            corrected = []
        db.execute(
            "events/drop_links", source=source, events=[e for e, _ in corrected], documents=[d for _, d in corrected]
        )
        db.copy("links", ["source", "event", "document"], ((source, *link) for link in links - own))
        counts.changed += len(corrected)
        counts.added += max(len(new) - len(corrected), 0)
        counts.unchanged += len(lines) - len(new)

    counts = load_sources(db, paths, "links", read, store, settings=renames, template=template.name, skip_bad=skip_bad)
    if missing := sorted({row.document for row in db.rows("events/links", template=template.name) if not row.loaded}):
        log.warning("Links name %s not loaded so far: %s", counted(len(missing), "document"), listed(missing))
    return counts
