"""Building the tree as lark reads, and refusing what is well formed but cannot be rolled."""

import re
from dataclasses import dataclass
from typing import Any

from lark import Token, Transformer

from rulebook.dice.edges import MOST_ATTEMPTS, Edge, Kind, Pool
from rulebook.dice.notation.advice import ATTEMPTS, ATTEMPTS_GO_LAST
from rulebook.dice.notation.faults import LARGEST, MOST_DICE, MOST_SIDES, Fault
from rulebook.dice.notation.tree import (
    OPERATIONS,
    Bracketed,
    Chain,
    Handful,
    Negated,
    Node,
    Number,
    Tagged,
)

_DIGITS = re.compile(r"[0-9]+")
_EDGE_KINDS = {"boon": Kind.BOON, "bane": Kind.BANE, "boos": Kind.BOOST, "both": Kind.BOTHER}
_PLUS = Token("ADD", "+")
_NO_EDGES = Pool(0, 1)
TOO_MANY_DICE = f"a roll can have {MOST_DICE:,} dice at most, with its explosions and repeats."


@dataclass(slots=True)
class _WithEdges:
    """A sum that has Boons or the like in it. They belong to the whole roll, not to one term."""

    body: Node | None
    edges: list[Edge]
    at: int


def _at(token: Token) -> int:
    return token.start_pos or 0


def _plain(part: Node | _WithEdges) -> Node:
    if isinstance(part, _WithEdges):
        raise Fault(part.at, "this can only be added to the whole roll, as in 1d20+bane(1).")
    return part


def _last_number(token: str, otherwise: int) -> int:
    numbers = _DIGITS.findall(token)
    return int(numbers[-1]) if numbers else otherwise


def _check_sides(sides: int, at: int, *, explodes: bool) -> None:
    if sides < 1:
        raise Fault(at, "there is no such die. A die has at least one side, as in 1d6.")
    if sides > MOST_SIDES:
        raise Fault(at, f"a die can have {MOST_SIDES:,} sides at most.")
    if explodes and sides == 1:
        raise Fault(at, "a d1 that explodes would never stop. Try 1d6!")


class Builder(Transformer[Token, Any]):
    def NUMBER(self, token: Token) -> Number:
        value = int(token)
        if value > LARGEST:
            raise Fault(_at(token), f"a number can be {LARGEST:,} at most.")
        return Number(value, value, 0)

    def dice(self, parts: list[Any]) -> Handful:
        token, explode, reroll, keep = parts
        counted, _, sided = token.lower().partition("d")
        count = int(counted or 1)
        sides = 100 if sided == "%" else int(sided)
        _check_sides(sides, _at(token), explodes=bool(explode))
        if count < 1:
            raise Fault(_at(token), f"that is no dice. Roll at least one, as in 1d{sides}.")
        if count > MOST_DICE:
            raise Fault(_at(token), TOO_MANY_DICE)
        handful = Handful(count, count * sides, count, count, sides)
        if explode:
            if other := reroll or keep:
                raise Fault(
                    _at(other), "tools differ on mixing this with !, so use one of the two."
                )
            handful.explodes = True
            handful.high = sides * MOST_DICE
            handful.dice = count * sides / (sides - 1)
        if reroll:
            _set_reroll(handful, reroll)
        if keep:
            _set_keep(handful, keep)
        return handful

    def edge(self, parts: list[Token]) -> _WithEdges:
        amount = _last_number(parts[0], 1)
        if amount > MOST_DICE:
            raise Fault(_at(parts[0]), f"that can be {MOST_DICE:,} at most.")
        return _WithEdges(
            None, [Edge(_EDGE_KINDS[parts[0][:4].casefold()], "", amount)], _at(parts[0])
        )

    def wild(self, parts: list[Token]) -> _WithEdges:
        sides = _last_number(parts[0], 0)
        _check_sides(sides, _at(parts[0]), explodes=True)
        return _WithEdges(None, [Edge(Kind.WILD, "", sides)], _at(parts[0]))

    def bracket(self, parts: list[Any]) -> Node:
        inner = _plain(parts[0])
        return Bracketed(inner.low, inner.high, inner.dice, inner)

    def terms(self, parts: list[Any]) -> Node | _WithEdges:
        """`parts` is a sign, an atom and a tag, and then the same after each operator."""
        products: list[tuple[Token, Node | _WithEdges, list[tuple[Token, Node]]]] = []
        for index in range(0, len(parts), 4):
            operator = parts[index - 1] if index else _PLUS
            sign, factor, tag = parts[index : index + 3]
            if sign or tag:
                factor = _factor(sign, factor, tag)
            if operator.type == "MULTIPLY":
                products[-1][2].append((operator, _plain(factor)))
            else:
                products.append((operator, factor, []))
        terms = []
        edged = []
        for sign, first, rest in products:
            if rest:
                terms.append((sign, _chain(_plain(first), rest)))
            elif isinstance(first, _WithEdges) and sign == "+":
                edged.append(first)
            else:
                terms.append((sign, _plain(first)))
        if not edged:
            return _chain(terms[0][1], terms[1:])
        body = _chain(_plain(_factor(*terms[0], None)), terms[1:]) if terms else None
        return _WithEdges(body, [edge for other in edged for edge in other.edges], edged[0].at)

    def start(self, parts: list[Any]) -> tuple[Node | None, Pool, float, Token | None]:
        summed, *attempts, rest = parts
        body, edges = (
            (summed.body, summed.edges) if isinstance(summed, _WithEdges) else (summed, [])
        )
        pool = (
            Pool.of(0, 1, [*edges, *map(_attempts, attempts)]) if edges or attempts else _NO_EDGES
        )
        dice = body.dice if body else 0
        if pool.edges:
            dice = (dice + len(pool.extras)) * (1 + abs(pool.advantage))
        if dice > MOST_DICE:
            raise Fault(0, TOO_MANY_DICE)
        return body, pool, dice, rest


def _factor(sign: Token | None, atom: Node | _WithEdges, tag: Token | None) -> Node | _WithEdges:
    if tag:
        words = " ".join(tag[1:-1].split())
        if re.fullmatch(ATTEMPTS, words, re.IGNORECASE):
            raise Fault(_at(tag), ATTEMPTS_GO_LAST)
        if isinstance(atom, _WithEdges):
            atom.edges = [Edge(edge.kind, words, edge.amount) for edge in atom.edges]
        else:
            atom = Tagged(atom.low, atom.high, atom.dice, atom, words)
    if sign == "-":
        atom = _plain(atom)
        return Negated(-atom.high, -atom.low, atom.dice, atom)
    return atom


def _attempts(token: Token) -> Edge:
    attempts = _last_number(token, 2)
    if not 2 <= attempts <= MOST_ATTEMPTS:
        raise Fault(_at(token), f"the number is of attempts, 2 to {MOST_ATTEMPTS}, as in adv3.")
    worse = token.split()[-1][0] in "dD"
    return Edge(Kind.DISADVANTAGE if worse else Kind.ADVANTAGE, "", attempts - 1)


def _set_reroll(handful: Handful, token: Token) -> None:
    face = _last_number(token, 0)
    sides = handful.sides
    if not 1 <= face <= sides:
        raise Fault(_at(token), f"a d{sides} has no {face}. Try ro1.")
    handful.rerolls = range(1 if "<" in token else face, (sides if ">" in token else face) + 1)
    handful.rerolls_once = token[1] in "oO"
    share = len(handful.rerolls) / sides
    if share == 1 and not handful.rerolls_once:
        raise Fault(
            _at(token), "rerolling every face would never stop. Try ro, which rerolls once."
        )
    handful.dice *= 1 + share if handful.rerolls_once else 1 / (1 - share)


def _set_keep(handful: Handful, token: Token) -> None:
    number = _last_number(token, 1)
    keeping = token[0] not in "dD"
    highest = token[1] in "hH"
    handful.keeps = number if keeping else handful.count - number
    handful.keeps_highest = highest == keeping
    if not 1 <= handful.keeps <= handful.count:
        raise Fault(
            _at(token), f"of {handful.count} dice, 1 to {handful.count} can be kept, as in 4d6kh3."
        )
    handful.low = handful.keeps
    handful.high = handful.keeps * handful.sides


def _chain(first: Node, rest: list[tuple[Token, Node]]) -> Node:
    if not rest:
        return first
    chain = Chain(first.low, first.high, first.dice, first, [])
    for token, node in rest:
        sign: str = token.value
        if sign == "/" and node.low <= 0 <= node.high:
            verb = "is" if node.low == node.high else "could be"
            raise Fault(_at(token), f"that {verb} a division by zero.")
        by = OPERATIONS[sign]
        low, high = chain.low, chain.high
        corners = by(low, node.low), by(low, node.high), by(high, node.low), by(high, node.high)
        chain.low = min(corners)
        chain.high = max(corners)
        if chain.high > LARGEST or chain.low < -LARGEST:
            raise Fault(_at(token), f"the total could pass {LARGEST:,}, which is the limit.")
        chain.dice += node.dice
        chain.rest.append((sign, node))
    return chain
