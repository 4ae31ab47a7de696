"""The models that say which mention fills which slot."""

from kbp.errors import KbpError
from kbp.events.models.contract import Model, Prediction
from kbp.events.models.local import Local

__all__ = ["DEFAULT_MODEL", "MODELS", "Model", "Prediction", "model_named"]

MODELS: dict[str, Model] = {"local": Local()}
DEFAULT_MODEL = "local"


def model_named(name: str) -> Model:
    if name not in MODELS:
        raise KbpError(f"There is no model {name!r}. Choose from: {', '.join(MODELS)}")
    return MODELS[name]
