"""`roll` and `odds` on the command line. They need no Django, and answer faster without it."""

import json
import re
import sys
from argparse import ArgumentParser
from dataclasses import asdict
from random import SystemRandom
from typing import Any

from rulebook.dice.notation import roller
from rulebook.dice.notation.faults import NotationRefusal
from rulebook.dice.notation.parser import parse
from rulebook.dice.rolls import Die
from rulebook.dice.source import Dice, read_faces
from rulebook.refusal import Refusal

HELP = {"roll": "Roll a dice expression.", "odds": "Print the exact odds of a dice expression."}
REFUSED = 2
_BAR = 40


def add_arguments(name: str, parser: ArgumentParser) -> None:
    parser.add_argument("expression", nargs="+", help="such as '2d6+3 damage'")
    parser.add_argument("--json", action="store_true", help="print JSON")
    if name == "roll":
        parser.add_argument("--faces", default="", help="dice from a real table, such as 3,5")
    else:
        parser.add_argument("--at-least", type=int, metavar="N", help="the chance of N or more")


def main(name: str, argv: list[str]) -> None:
    parser = ArgumentParser(prog=name, description=HELP[name])
    add_arguments(name, parser)
    # A space keeps argparse from taking -1d4 for an option.
    arguments = [
        f" {argument}" if re.match(r"-[\d(d]", argument) else argument for argument in argv
    ]
    print(answer(name, vars(parser.parse_args(arguments))))


def answer(name: str, options: dict[str, Any]) -> str:
    text = " ".join(options["expression"]).strip()
    try:
        data, words = (
            _roll(text, options["faces"]) if name == "roll" else _odds(text, options["at_least"])
        )
    except Refusal as refusal:
        pointer = f"{refusal.pointer}\n" if isinstance(refusal, NotationRefusal) else ""
        print(f"{pointer}{refusal.message}", file=sys.stderr)
        raise SystemExit(REFUSED) from None
    return json.dumps(data) if options["json"] else words


def _roll(text: str, faces: str) -> tuple[dict[str, Any], str]:
    expression = parse(text)
    dice = Dice(SystemRandom(), read_faces(faces))
    roll = roller.roll(expression, dice)
    dice.put_away()
    data = {
        "total": roll.total,
        "label": expression.label,
        "expression": expression.text,
        "kept": roll.kept,
        "attempts": [
            {"total": attempt.total, "dice": list(map(asdict, attempt.dice))}
            for attempt in roll.attempts
        ],
    }
    lines = [f"{roll.total}  {expression.label}".rstrip()]
    for index, attempt in enumerate(roll.attempts):
        pieces = map(_written, (*attempt.pieces, *map(str, roll.modifiers)))
        line = f"  {' '.join(pieces)} = {attempt.total}"
        if index != roll.kept:
            line += "  (not kept)"
        lines.append(line)
    return data, "\n".join(lines)


def _written(piece: str | Die) -> str:
    """A roll is written in ASCII, which every console can show."""
    if isinstance(piece, str):
        return piece.strip()
    return f"[{piece} dropped]" if piece.dropped else f"[{piece}]"


def _odds(text: str, at_least: int | None) -> tuple[dict[str, Any], str]:
    from rulebook.odds import histogram, notation  # icepool takes a tenth of a second to import

    die = notation.distribution(text)
    chances = notation.chances_of(die)
    mean = float(die.mean())
    bars = histogram.histogram(chances, at_least)
    probability = None if at_least is None else float(die.probability(">=", at_least))
    data = {
        "mean": mean,
        "probability": probability,
        "at_least": at_least,
        "expression": parse(text).text,
        "histogram": [{"low": bar.low, "high": bar.high, "chance": bar.chance} for bar in bars],
    }
    lines = [f"Mean {mean:.3f}"]
    if probability is not None:
        lines.append(f"At least {at_least}: {histogram.percent(probability)}")
    tallest = max(bar.chance for bar in bars)
    width = max(len(bar.label) for bar in bars)
    for bar in bars:
        drawn = "#" * round(_BAR * bar.chance / tallest)
        lines.append(f"{bar.label:>{width}} {histogram.percent(bar.chance):>7} {drawn}")
    return data, "\n".join(lines)
