"""The parts of the manual that are written from the code, so that each is stated once."""

from pathlib import Path

from pydantic import TypeAdapter

from play.openapi import REFS, command_schemas, described, in_words
from rulebook.games import GAMES, ROW
from rulebook.house_rules import SETTINGS, setting_in_words
from rulebook.reference.chapters import reference
from rulebook.reference.fights import of_the_system
from rulebook.reference.games import of_game
from rulebook.reference.rule import Rule
from rulebook.settings import Settings
from rulebook.table import Command
from rulebook.tagged import Json

MARK = "<!-- `make docs` writes the rest of this page. -->"


def brought_up_to_date(docs: Path) -> dict[Path, str]:
    """Each page's text: its own as far as the mark, and then what the code says."""
    pages = {}
    for name, lines in (("api.md", _commands()), ("rules.md", _rules()), ("games.md", _games())):
        opening, _ = (docs / name).read_text(encoding="utf-8").split(MARK)
        pages[docs / name] = "\n".join([opening + MARK, *lines, ""])
    return pages


def _table(*rows: tuple[str, ...]) -> list[str]:
    lines = [f"| {' | '.join(cells)} |" for cells in rows]
    return ["", lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]


def _commands() -> list[str]:
    schemas = command_schemas()
    lines = []
    for heading, for_control in (("For players and Control", False), ("For Control", True)):
        rows = [
            _command(tag, schemas)
            for tag, kind in sorted(Command.family.items())
            if (kind.authorize is Command.authorize) == for_control
        ]
        lines += ["", f"### {heading}", *_table(("Type", "What it does", "Fields"), *rows)]
    return lines


def _command(tag: str, schemas: Json) -> tuple[str, ...]:
    command = described(tag, schemas)
    fields = [f"**`{name}`**" if required else f"`{name}`" for name, _, required in command.fields]
    return f"`{tag}`", " ".join(command.description.split()), ", ".join(fields)


def _rules() -> list[str]:
    lines = []
    for title, rules in reference(Settings()).items():
        if title != "This game":
            lines += ["", f"## {title}"]
            lines += _settings() if title == "Settings" else _chapter(rules)
    return lines


def _games() -> list[str]:
    """With each game, the rules that the joined one does not have."""
    lines = []
    for name, game in GAMES.items():
        settings = Settings(game=name, **game.row)
        row = ", ".join(f"`{setting}` {setting_in_words(settings, setting)}" for setting in ROW)
        lines += ["", f"## {game.title}", "", f"`game` is `{name}`, which sets {row}."]
        own = [rule for rule in reference(settings)["Checks"] if "stat_skills" in rule.needs]
        if settings.combat != Settings.combat:
            own += of_the_system(settings)
        lines += _chapter([*of_game(name), *own])
    return lines


def _chapter(rules: list[Rule]) -> list[str]:
    """The rows of a die's table are set out together, where the first of them stands."""
    rolled = [rule for rule in rules if rule.die]
    lines = []
    for rule in rules:
        if not rule.die:
            lines += ["", f"### {rule.name}"]
            lines += ["", f"{rule.text}."] if rule.text else []
            lines += ["", *(f"- (H) {ruling}" for ruling in rule.house)] if rule.house else []
        elif rule is rolled[0]:
            lines += _table(("Die", "Name", "Effect"), *map(_row, rolled))
    return lines


def _row(rule: Rule) -> tuple[str, ...]:
    sentences = [f"{rule.text}."]
    if rule.lasts:
        sentences.append(f"Lasts: {rule.lasts}.")
    sentences += [f"(H) {ruling}" for ruling in rule.house]
    return rule.die, rule.name, " ".join(sentences)


def _settings() -> list[str]:
    schema = TypeAdapter(Settings).json_schema(ref_template=REFS + "{model}")
    rows = [
        (
            f"`{name}`",
            f"**{info.title}.** {info.description}",
            in_words(schema["properties"][name], schema["$defs"]).replace("|", "or"),
            "See [Doubles](#doubles)" if name == "doubles" else setting_in_words(Settings(), name),
        )
        for name, info in SETTINGS.items()
    ]
    return _table(("Name", "Meaning", "Values", "Default"), *rows)
