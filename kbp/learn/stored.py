"""A trained model as data: named weights and JSON, never a pickle."""

from dataclasses import dataclass, field
from typing import Any

from kbp.learn.linear import Linear


@dataclass
class StoredModel:
    parts: dict[str, Linear] = field(default_factory=dict)
    parameters: dict[str, Any] = field(default_factory=dict)
