"""Train a model once for the same inputs, keep it, and find the one to answer with."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, cast

from psycopg.types.json import Jsonb

from kbp.db.bundled import SQL, digest_of
from kbp.db.connection import Database
from kbp.db.models import LatestModel, read_model, save_model
from kbp.db.runs import fingerprint, reuse_run, start_run
from kbp.learn.stored import StoredModel
from kbp.progress import listed, log
from kbp.voters import Job, versions_of

Settings = Mapping[str, Any]  # of a training run

_PACKAGE = Path(__file__).parents[1]
_SHARED = ("extraction", "learn", "schemas", "teacher", "text", "voters")


@dataclass
class Trained:
    name: str
    fitted: StoredModel = field(repr=False)
    run: int | None = None  # None if it is not stored

    @classmethod
    def read(cls, db: Database, run: int) -> "Trained":
        return cls(*read_model(db, run), run)

    @property
    def events(self) -> list[str]:
        """The known events that it learned from."""
        return list(self.fitted.parameters.get("events", ()))

    @property
    def reviewed(self) -> dict[str, list[str]]:
        """The events of whose values it learned from verdicts, each with its documents."""
        return dict(self.fitted.parameters.get("reviewed", {}))

    @property
    def taught(self) -> list[str]:
        """The documents on which it had a teacher's answers."""
        return list(self.fitted.parameters.get("taught", ()))

    @property
    def pairs(self) -> int:
        """How many known relations it found in the text and learned from."""
        return int(self.fitted.parameters.get("pairs", 0))


class Basis(NamedTuple):
    """What a model would rest on if it were trained now."""

    learner: int | str  # the version of its code and its voters
    knowledge: str  # a fingerprint of the facts and verdicts


class Fit(NamedTuple):
    trained: Trained
    sources: Iterable[int]  # it is removed when one of these is unloaded
    settings: Settings  # those that only the fitting tells


def version_of(job: Job) -> str:
    """Changes with the job's code, with the code that it reads and learns by, and with its voters."""
    return fingerprint(digest_of(SQL / job, *(_PACKAGE / folder for folder in (job, *_SHARED))), versions_of(job))


class Trainer(ABC):
    """A job says what its models rest on and how one is fitted. The rest is the same for all."""

    def __init__(self, db: Database, task: str, job: Job | None = None) -> None:
        """A task that is no template is named after its job."""
        self.db, self.task, self._job = db, task, job or cast(Job, task)
        # Noted before any is read, so that one which is given during a training does not count as learned.
        self._verdicts_until = db.value(str, "supervision/last_change", task=task)

    @abstractmethod
    def basis(self, settings: Settings) -> Basis: ...

    @abstractmethod
    def train_first(self) -> Trained:
        """With the default settings, when an answer is wanted and there is no model."""

    def train_again(self, run: int, settings: Settings) -> Trained:
        """As that run did."""
        return self.train_first()

    def command(self, settings: Settings) -> str:
        return f"kbp {self.task} train"

    def why_unfit(self, settings: Settings) -> str | None:
        """Why a model that is out of date should give way, unasked, to a new one. None if it will still do."""
        return None

    def is_stale(self, settings: Settings) -> bool:
        return (settings.get("learner"), settings["knowledge"]) != self.basis(settings)

    def train_once(self, inputs: object, settings: Settings, fit: Callable[[], Fit]) -> Trained:
        """`fit` is called unless a model has been trained on the same `inputs`."""
        db, basis = self.db, self.basis(settings)
        digest = fingerprint(inputs, basis.learner)
        settings = {**settings, **basis._asdict(), "voters": versions_of(self._job)}
        settings["verdicts_until"] = self._verdicts_until
        if run := reuse_run(db, self.task, "train", digest):
            log.info("The %s model is up to date", self.task)
            db.execute("models/note_settings", run=run, settings=Jsonb(settings))
            return Trained.read(self.db, run)
        trained, sources, found = fit()
        with db.transaction():
            trained.run = start_run(db, self.task, "train", digest, {**settings, **found}, sources=sources)
            save_model(db, trained.run, trained.name, trained.fitted)
        return trained

    def retrain(self, name: str | None = None) -> Trained:
        """With the options of the model last trained, of this name or of any."""
        row = self.db.row(LatestModel, "models/latest", task=self.task, name=name)
        return self.train_again(row.run, row.settings) if row else self.train_first()

    def latest(self, name: str | None = None) -> Trained:
        """The model last trained, of this name or of any. One is trained if there is none that can be used."""
        if run := self.latest_run(name):
            return Trained.read(self.db, run)
        log.info("There is no %s model yet, so one is trained now", f"{name} {self.task}" if name else self.task)
        return self.train_first()

    def latest_run(self, name: str | None = None) -> int | None:
        """None if no model has been trained."""
        if not (row := self.db.row(LatestModel, "models/latest", task=self.task, name=name)):
            return None
        model, settings = f"The {self.task} model", row.settings
        basis = self.basis(settings)
        if settings.get("learner") != basis.learner:
            log.warning("%s was trained %s, so it is trained again now", model, self._difference(settings))
            return self.train_again(row.run, settings).run
        if settings["knowledge"] != basis.knowledge:
            if reason := self.why_unfit(settings):
                log.info("%s %s, so it is trained again now", model, reason)
                return self.train_again(row.run, settings).run
            log.warning("%s is older than the facts. Bring it up to date with: %s", model, self.command(settings))
        return row.run

    def _difference(self, settings: Settings) -> str:
        now = versions_of(self._job)
        then = settings.get("voters", now)
        changed = {
            "without": now.keys() - then.keys(),
            "with": then.keys() - now.keys(),
            "with another version of": {name for name in now.keys() & then.keys() if now[name] != then[name]},
        }
        parts = (
            f"{how} the voter{'s' * (len(names) > 1)} {listed(sorted(names))}"
            for how, names in changed.items()
            if names
        )
        return " and ".join(parts) or "by another version of kbp"
