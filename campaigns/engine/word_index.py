"""Finding the rows whose folded `words` hold what someone has typed, through a trigram index.

The index only narrows a search, and the rows are always checked. Like the triggers of
`append_only`, it is no part of any migration, since each database makes it in its own way.
"""

import logging
import re
from typing import TypeVar

from django.apps import apps
from django.db import DatabaseError, connection, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.expressions import RawSQL
from django.db.models.functions import Replace
from django.db.models.lookups import Contains, Regex

from rulebook.folding import fold

logger = logging.getLogger(__name__)

MOST_TERMS = 10
MOST_CANDIDATES = 900
"""With more, the words are so common that reading rows in order soon finds a page of them."""
_TERM = re.compile(r'["«]([^"»]+)["»]|([^\s,;]+)')
_WITHOUT_PUNCTUATION = re.compile(r"\w(?:\S*\w)?")

Terms = list[list[str]]
"""Each is a word, or the words of a phrase."""


class Searchable(models.Model):
    words = models.TextField(blank=True)
    """Its text, folded."""

    class Meta:
        abstract = True


S = TypeVar("S", bound=Searchable)


def terms_of(query: str) -> Terms:
    """The words and "quoted phrases", less apostrophes and the punctuation around them."""
    terms = []
    for phrase, word in _TERM.findall(fold(query).replace("'", "")):
        typed = (phrase or word).split()
        words = [found[0] for piece in typed if (found := _WITHOUT_PUNCTUATION.search(piece))]
        terms.append((words or typed)[:MOST_TERMS])
    has_a_word = [term for term in terms if term and _WITHOUT_PUNCTUATION.search(term[0])]
    return (has_a_word or [term for term in terms if term])[:MOST_TERMS]


def pattern_of(term: list[str]) -> str:
    return r"\W+".join(map(re.escape, term))


def holds(text: str, terms: Terms) -> bool:
    """The same test, for text that is in no index."""
    plain = fold(text).replace("'", "")
    return all(re.search(pattern_of(term), plain) for term in terms)


def holding(rows: models.QuerySet[S], terms: Terms) -> models.QuerySet[S]:
    plain = Replace("words", models.Value("'"), output_field=models.TextField())
    wanted = models.Q()
    for term in terms:
        for word in term:
            wanted &= models.Q(Contains(plain, word))
        if len(term) > 1:
            wanted &= models.Q(Regex(plain, pattern_of(term)))
    return rows.filter(wanted)


def candidates(model: type[Searchable], terms: Terms) -> list[int] | None:
    """The keys of the only rows that can hold the terms, or None if they are to be read in order.

    PostgreSQL needs none, since it chooses between its indexes by itself.
    """
    words = [word.replace('"', '""') for term in terms for word in term if len(word) >= 3]
    if not words or connection.vendor != "sqlite":
        return None
    index = f"{model._meta.db_table}_words"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT rowid FROM {index} WHERE words MATCH %s LIMIT {MOST_CANDIDATES + 1}",
            [" AND ".join(f'"{word}"' for word in words)],
        )
        found = [key for (key,) in cursor.fetchall()]
    return found if len(found) <= MOST_CANDIDATES else None


def listed(keys: list[int]) -> RawSQL:
    """For `pk__in`. The ORM would take milliseconds to prepare hundreds of parameters."""
    return RawSQL(", ".join(f"{key:d}" for key in keys) or "NULL", ())


def _plain(column: str) -> str:
    return f"replace({column}, '''', '')"


def _install_in_sqlite(database: BaseDatabaseWrapper, table: str) -> None:
    """A migration that rebuilds a table drops its triggers, and then the index is made anew."""
    index = f"{table}_words"
    put_in = f"INSERT INTO {index}(rowid, words) VALUES (NEW.id, {_plain('NEW.words')});"
    take_out = (
        f"INSERT INTO {index}({index}, rowid, words) "
        f"VALUES ('delete', OLD.id, {_plain('OLD.words')});"
    )
    with database.cursor() as cursor:
        cursor.execute("SELECT 1 FROM sqlite_master WHERE name = %s", [f"{index}_insert"])
        if cursor.fetchone():
            return
        for statement in (
            f"DROP TABLE IF EXISTS {index}",
            f"CREATE VIRTUAL TABLE {index} USING fts5(words, content='', tokenize='trigram')",
            f"INSERT INTO {index}(rowid, words) SELECT id, {_plain('words')} FROM {table}",
            f"CREATE TRIGGER {index}_insert AFTER INSERT ON {table} BEGIN {put_in} END",
            f"CREATE TRIGGER {index}_delete AFTER DELETE ON {table} BEGIN {take_out} END",
            f"CREATE TRIGGER {index}_update AFTER UPDATE OF words ON {table} "
            f"BEGIN {take_out} {put_in} END",
        ):
            cursor.execute(statement)


def _install_in_postgresql(database: BaseDatabaseWrapper, table: str) -> None:
    try:
        with transaction.atomic(database.alias), database.cursor() as cursor:
            cursor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            cursor.execute(
                f"CREATE INDEX IF NOT EXISTS {table}_words ON {table} "
                f"USING gin ({_plain('words')} gin_trgm_ops)"
            )
    except DatabaseError as fault:
        logger.warning("Search will be slower, since pg_trgm cannot be used: %s", fault)


def after_migrating(using: str, **kwargs: object) -> None:
    database = connections[using]
    install = _install_in_sqlite if database.vendor == "sqlite" else _install_in_postgresql
    existing = database.introspection.table_names()
    for model in apps.get_models():
        if issubclass(model, Searchable) and model._meta.db_table in existing:
            with transaction.atomic(using), database.cursor() as cursor:
                table = model._meta.db_table
                columns = database.introspection.get_table_description(cursor, table)
                if any(column.name == "words" for column in columns):
                    install(database, table)
