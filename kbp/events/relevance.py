"""Which documents are about an event: those linked to it or, failing links, those that give its key."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kbp.corpus.annotation import annotate
from kbp.corpus.search import documents_with
from kbp.db.connection import Database
from kbp.events.records import Event
from kbp.events.shared_keys import Clues, divide, read_clues
from kbp.events.template import Template
from kbp.progress import counted, listed, log
from kbp.text.prose import plain_text


@dataclass
class Relevance:
    documents: dict[str, dict[str, str]]  # for each event, its documents and the reason for each
    warnings: list[str]

    @property
    def all_documents(self) -> list[str]:
        return sorted({document for documents in self.documents.values() for document in documents})

    def warn(self) -> None:
        for warning in self.warnings:
            log.warning("%s", warning)
        if empty := [event for event, documents in self.documents.items() if not documents]:
            log.warning("No documents for %s: %s", counted(len(empty), "event"), ", ".join(empty))

    def store(self, db: Database, run: int) -> None:
        rows = ((run, event, *found) for event, documents in self.documents.items() for found in documents.items())
        db.copy("event_documents", ["run", "event", "document", "reason"], rows)


def find_documents(db: Database, template: Template, events: Sequence[Event], known: Iterable[Event]) -> Relevance:
    """Find and annotate the documents of `events`.

    Of an event in `events`, only what is passed there is used. `known` are the loaded records, which lend
    their keys and claim their own documents.
    """
    records = {event.name: event for event in known}
    relevance = Relevance({event.name: {} for event in events}, [])
    linked_events, linked_documents = set(), set()
    for link in db.rows("events/links", template=template.name):
        linked_events.add(link.event)
        linked_documents.add(link.document)
        if link.loaded and link.event in relevance.documents:
            relevance.documents[link.event][link.document] = "link"

    seekers: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        if event.name not in linked_events:
            for key in _keys(template, event if event.key else records.get(event.name, event)):
                seekers[key].append(event)
    holders: dict[str, dict[str, Event]] = {key: {e.name: e for e in sharing} for key, sharing in seekers.items()}
    for record in records.values():
        for key in _keys(template, record) & holders.keys():
            if not holders[key].get(record.name, Event("")).values:
                holders[key][record.name] = record

    hits = {key: (found - linked_documents) or found for key, found in _search(db, template, list(seekers)).items()}
    annotate(db, {*relevance.all_documents, *(document for found in hits.values() for document in found)})
    clues = read_clues(db, {document for key, found in hits.items() if len(holders[key]) > 1 for document in found})
    for key, found in hits.items():
        for event in seekers[key]:
            rivals = [rival for name, rival in holders[key].items() if name != event.name]
            if rivals:
                _take_own(template, event, rivals, {name: clues[name] for name in sorted(found)}, relevance)
            else:
                relevance.documents[event.name].update(dict.fromkeys(sorted(found), "key"))
    return relevance


def _keys(template: Template, event: Event) -> set[str]:
    return {template.key_of(written) for written in event.key.split("|")} - {""}


def _search(db: Database, template: Template, keys: list[str]) -> dict[str, set[str]]:
    hits: dict[str, set[str]] = defaultdict(set)
    for row in documents_with(db, keys):
        for key in template.keys_in(plain_text(row.raw, row.tagged), row.phrases):
            hits[key].add(row.id)
    return hits


def _take_own(
    template: Template, event: Event, rivals: list[Event], documents: dict[str, Clues], relevance: Relevance
) -> None:
    own, undecided = divide(template, event, rivals, documents)
    sharing = f"{event.name} shares its {template.key} with {listed(rival.name for rival in rivals)}"
    if undecided:
        relevance.warnings.append(
            f"{sharing}, and {counted(len(undecided), 'document')} could be about either, so not used: "
            f"{listed(undecided)}. Add a column that tells them apart, such as date, or load links."
        )
    elif not own and event.named_by_key and len(rivals) == 1:
        own = list(documents)
        relevance.warnings.append(f"{event.name} is taken to be the loaded event {rivals[0].name}.")
    elif not own:
        relevance.warnings.append(f"{sharing}, and every document that gives it is about the other.")
    relevance.documents[event.name].update(dict.fromkeys(own, "shared key"))
