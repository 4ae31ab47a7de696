"""The models that say which mention fills which slot."""

from kbp.errors import KbpError
from kbp.events.models.contract import Account, Model, Prediction
from kbp.events.models.paper.local import Local
from kbp.events.models.paper.majority import Majority
from kbp.events.models.paper.sentence_relevance import HardSentence, MentionModel, SoftSentence
from kbp.events.models.paper.sequential import Pipeline, Searn
from kbp.events.models.pooled import Pooled
from kbp.extraction import training

__all__ = ["DEFAULT_MODEL", "MODELS", "Account", "Model", "Prediction", "model_named", "variants", "version_of"]


def variants(name: str, model: MentionModel) -> dict[str, Model]:
    """A mention classifier alone, and with each use of sentence relevance."""
    return {name: model, f"{name}-hard-sentence": HardSentence(model), f"{name}-soft-sentence": SoftSentence(model)}


MODELS: dict[str, Model] = {
    "majority": Majority(),
    **variants("local", Local()),
    **variants("pipeline", Pipeline()),
    **variants("searn", Searn()),
    "pooled": Pooled(),
}
DEFAULT_MODEL = "pooled"
_PAPER_VERSION = 3  # their features are the paper's, and fixed


def version_of(name: str) -> int | str:
    """A stored model of another version has other features, and is trained again before use."""
    return training.version_of("events") if name == DEFAULT_MODEL else _PAPER_VERSION


def model_named(name: str) -> Model:
    if name not in MODELS:
        raise KbpError(f"There is no model {name!r}. Choose from: {', '.join(MODELS)}")
    return MODELS[name]
