"""Every table, declared once. Only Alembic changes the database, and a test fails when the two drift apart."""

from kbp.db.schema import annotated, derived, loaded
from kbp.db.schema.columns import metadata

__all__ = ["annotated", "derived", "loaded", "metadata"]
