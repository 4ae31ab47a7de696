"""The verbs that find and correct the entities of the knowledge base."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kbp.api.arguments import several
from kbp.api.workspace import Workspace, resolve_again
from kbp.db.connection import Database
from kbp.formats.files import storable
from kbp.results import Results

if TYPE_CHECKING:
    from kbp.relations.duplicates import Duplicate
    from kbp.relations.entity import StoredEntity


class EntityVerbs(Workspace):
    """An entity is given by its name, an alias or its id. `undo_verdict` takes back a merge, a split or a drop."""

    def duplicate_entities(self) -> "Results[Duplicate]":
        """Pairs of entities that may be one, each with the reason."""
        from kbp.relations.duplicates import Duplicate, duplicates

        with self._reading() as db:
            return Results.of(Duplicate, duplicates(db))

    def merge_entities(self, *names: str) -> "StoredEntity":
        """Make them one, and return it. It has the name and id of the first that was loaded, or else of the first."""
        from kbp.relations import correcting

        with self._correcting() as db:
            verdict = correcting.merge(db, _texts(names))
            resolve_again(db)
            return correcting.entities_of(db, verdict)[0]

    def split_entity(
        self, name: str, *, spellings: Sequence[str] = (), documents: Sequence[str] = ()
    ) -> "Results[StoredEntity]":
        """Make a new entity of its mentions with these spellings or in these documents, and return the pieces.

        With neither, each spelling becomes an entity or, if it has only one, each document does.
        """
        from kbp.relations import correcting
        from kbp.relations.entity import StoredEntity

        with self._correcting() as db:
            verdict = correcting.split(db, storable(name), _texts(spellings), _texts(documents))
            resolve_again(db)
            return Results.of(StoredEntity, correcting.entities_of(db, verdict))

    def drop_entities(self, *names: str) -> None:
        """Take every discovered or corrected fact that names them out of the knowledge base. Loaded facts stay."""
        from kbp.relations import correcting

        with self._correcting() as db:
            correcting.drop(db, _texts(names))
            resolve_again(db)

    @contextmanager
    def _correcting(self) -> Iterator[Database]:
        with self._writing() as db, db.transaction():
            if not db.value(bool, "entities/are_gathered"):  # an upgraded workspace may not have its entities yet
                resolve_again(db)
            yield db


def _texts(given: Sequence[str]) -> list[str]:
    return [storable(text) for text in several(given)]
