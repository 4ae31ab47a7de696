"""The building blocks of the tables."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    Date,
    Double,
    ForeignKey,
    Identity,
    Integer,
    MetaData,
    Table,
)

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pkey",
        "fk": "%(table_name)s_%(column_0_N_name)s_fkey",
        "uq": "%(table_name)s_%(column_0_N_name)s_key",
        "ix": "%(table_name)s_%(column_0_N_name)s_idx",
        "ck": "%(table_name)s_%(constraint_name)s",
    }
)


def serial_id() -> Column[int]:
    return Column("id", BigInteger, Identity(), primary_key=True)


def required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


def part_of(name: str, target: str, *, key: bool = False, nullable: bool = False) -> Column[Any]:
    """A reference whose row goes when its target does."""
    return Column(name, ForeignKey(target, ondelete="CASCADE"), primary_key=key, nullable=nullable, index=not key)


def span() -> list[Any]:
    return [*required(Integer, "start_char", "end_char"), check("span", "0 <= start_char AND start_char < end_char")]


def tac_tuple() -> list[Any]:
    return [*optional(Date, "t1", "t2", "t3", "t4"), check("valid_tuple", "t1 <= t2 AND t3 <= t4 AND t1 <= t4")]


def probability(name: str) -> list[Any]:
    return [*required(Double, name), check(name, f"{name} BETWEEN 0 AND 1")]


def check(name: str, condition: str) -> CheckConstraint:
    return CheckConstraint(condition, name=name)


def table(name: str, comment: str, *parts: Any) -> Table:
    return Table(name, metadata, *parts, comment=comment)
