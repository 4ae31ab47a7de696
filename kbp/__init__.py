"""Knowledge base population by distant supervision, on PostgreSQL."""

from typing import TYPE_CHECKING, Any

from kbp.errors import InputError, KbpError

if TYPE_CHECKING:
    from kbp.api import KnowledgeBase

__all__ = ["InputError", "KbpError", "KnowledgeBase"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `kbp --help` does not wait for the database driver.
    if name == "KnowledgeBase":
        from kbp.api import KnowledgeBase

        return KnowledgeBase
    raise AttributeError(f"module 'kbp' has no attribute {name!r}")
