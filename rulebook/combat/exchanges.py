"""What an attack roll comes to: each defense, the damage, the armor and the doubles table."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar

from rulebook import hooks
from rulebook.board.encounter import combatant_of
from rulebook.checks.sources import sheet_edges, training, wounds
from rulebook.combat.defenses import FULL_DEFENSE_BONUS
from rulebook.combat.doubles import roll_doubles
from rulebook.dice.edges import Edge, Kind, Pool
from rulebook.dice.rolls import Roll, plain, throw
from rulebook.events import Event, Fact, Line, Tellable, Tone
from rulebook.figures import Figure
from rulebook.harm import hurt, wear_armor
from rulebook.refs import Ref
from rulebook.secrecy import Readers, in_sight
from rulebook.sheet.weapons import Weapon
from rulebook.state import State
from rulebook.table import Table
from rulebook.tagged import added
from rulebook.trials import Trial

CRITICAL_MARGIN = 5
CRITICAL_ARMOR_WEAR = 2


class Blow(StrEnum):
    MISS = "miss"
    HIT = "hit"
    CRITICAL_HIT = "critical_hit"

    @classmethod
    def by(cls, margin: int) -> "Blow":
        if margin >= CRITICAL_MARGIN:
            return cls.CRITICAL_HIT
        return cls.HIT if margin > 0 else cls.MISS

    def line(self, text: str, *rolls: Roll | None) -> Line:
        return Line(
            verdict=self.replace("_", " ").title(),
            text=text,
            tone=Tone.PLAIN if self is Blow.MISS else Tone.HARM,
            rolls=tuple(filter(None, rolls)),
        )


def against(attack: Roll, defense: Roll | None) -> str:
    if defense is None:
        return f"{attack.total} against an unconscious target"
    if relief := attack.attempt.relief:
        lowered = f"{defense.total - relief} ({defense.total} − {relief} Core dice)"
        return f"{attack.total} against {lowered}"
    return f"{attack.total} against {defense.total}"


class Attacked(Event, tag="attacked"):
    subject: str
    target: str
    weapon: str
    blow: Blow
    attack: Roll
    defense: Roll | None
    damage: Roll | None

    def redacted(self, readers: Readers) -> Tellable | None:
        defense = self.defense and readers.view_of(self.defense, self.target)
        if readers.know_of(self.subject):
            attack = readers.view_of(self.attack, self.subject)
            return self.model_copy(update={"attack": attack, "defense": defense})
        target = readers.state.get(Figure, self.target)
        return Defended(
            subject=target.id, name=target.handle, blow=self.blow, defense=defense, extra=None
        )

    def line(self) -> Line:
        text = against(self.attack, self.defense)
        return self.blow.line(text, self.attack, self.defense, self.damage)


class Fired(Event, tag="fired"):
    """The attacker's half of a blast, or of an attack from hiding. `Defended` is the other."""

    subject: str
    weapon: str
    attack: Roll
    damage: Roll | None
    unseen: tuple[Roll, ...] = ()
    """The dice of hidden targets. Under numbers of their own they would leave a telling gap."""
    hit: tuple[str, ...] = added(())

    def redacted(self, readers: Readers) -> Tellable | None:
        hit = tuple(target for target in self.hit if readers.know_of(target))
        return self.model_copy(
            update={
                "attack": readers.view_of(self.attack, self.subject),
                "damage": self.damage if hit else None,
                "hit": hit,
                "unseen": (),
            }
        )

    def line(self) -> Line:
        rolls = tuple(filter(None, (self.attack, self.damage, *self.unseen)))
        return Line(verdict=f"Attack {self.attack.attempt.net}", rolls=rolls)


class Defended(Event, tag="defended"):
    subject: str
    name: str
    blow: Blow
    defense: Roll | None
    extra: Roll | None
    """A Critical Hit's own die."""
    repeat: bool = False

    def redacted(self, readers: Readers) -> Tellable | None:
        defense = self.defense and readers.view_of(self.defense, self.subject)
        return self.model_copy(update={"defense": defense})

    def line(self) -> Line:
        how = f"defends with {self.defense.total}" if self.defense else "is unconscious"
        dice = self.defense if self.defense and self.defense.attempt.dice else None
        return replace(self.blow.line(f"{self.name} {how}", dice, self.extra), repeat=self.repeat)


class BlastEmpty(Fact, tag="blast_empty"):
    def line(self) -> Line:
        return Line(text="The blast catches nobody in sight.")


class Absorbed(Fact, tag="absorbed"):
    who: Ref
    dr: int

    def redacted(self, readers: Readers) -> Tellable:
        return self if readers.know_numbers_of(self.who.id) else NpcAbsorbed(who=self.who)

    def line(self) -> Line:
        return Line(verdict="Absorbed", text=f"{self.who}’s DR {self.dr} stops it.")


class NpcAbsorbed(Fact, tag="npc_absorbed"):
    what: ClassVar[str] = "npc_changed"

    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who}’s armor stops it.")


def defense_pool(state: State, target: Figure, weapon: Weapon) -> Pool:
    stance = combatant_of(state, target.id)
    edges = [
        *training(target, weapon.defended_by, state.settings),
        *sheet_edges(state.settings.has, target, Trial(skill=weapon.defended_by)),
        wounds(target),
    ]
    if stance.cover and not weapon.melee:
        edges.append(Edge(Kind.FLAT, "cover", state.settings.cover_bonus))
    if stance.full_defense:
        edges.append(Edge(Kind.FLAT, "Full Defense", FULL_DEFENSE_BONUS))
    return Pool.of(2, 10, edges)


@dataclass(frozen=True)
class Exchange:
    target: Figure
    defense: Roll | None
    blow: Blow


@dataclass(frozen=True)
class Strike:
    """An attack that has been rolled."""

    attacker: Figure
    roll: Roll
    weapon: Weapon
    damage_edges: tuple[Edge, ...]

    def at_one(self, table: Table, target: Figure) -> None:
        exchange = self._exchange(table, target)
        critical = exchange.blow is Blow.CRITICAL_HIT
        damage = None if exchange.blow is Blow.MISS else self._damage(table, critical=critical)
        attacked = Attacked(
            subject=self.attacker.id,
            target=target.id,
            weapon=self.weapon.key,
            blow=exchange.blow,
            attack=self.roll,
            defense=exchange.defense,
            damage=damage,
        )
        table.tell(attacked)
        if damage:
            self._land(table, exchange, damage.total)
        self._doubles(table, [exchange])

    def at_all(self, table: Table, targets: list[Figure]) -> None:
        """One damage roll serves for all the targets. Each Critical Hit adds a die of its own."""
        exchanges = [self._exchange(table, target) for target in targets]
        hit = [exchange for exchange in exchanges if exchange.blow is not Blow.MISS]
        damage = self._damage(table, critical=False) if hit else None
        extras = {
            exchange.target.id: plain(1, self.weapon.sides, table.dice, "Critical")
            for exchange in hit
            if exchange.blow is Blow.CRITICAL_HIT
        }
        seen = [exchange for exchange in exchanges if in_sight(table.state, exchange.target)]
        unseen_rolls = (
            roll
            for exchange in exchanges
            for roll in (exchange.defense, extras.get(exchange.target.id))
            if roll and exchange not in seen
        )
        table.tell(
            Fired(
                subject=self.attacker.id,
                weapon=self.weapon.key,
                attack=self.roll,
                damage=damage,
                unseen=tuple(unseen_rolls),
                hit=tuple(exchange.target.id for exchange in hit),
            )
        )
        if not seen:
            table.tell(BlastEmpty())
        for exchange in exchanges:
            extra = extras.get(exchange.target.id)
            table.tell(
                Defended(
                    subject=exchange.target.id,
                    name=exchange.target.handle,
                    blow=exchange.blow,
                    defense=exchange.defense,
                    extra=extra,
                    repeat=exchange not in seen,
                )
            )
            if damage and exchange in hit:
                self._land(table, exchange, damage.total + (extra.total if extra else 0))
        self._doubles(table, seen)

    def _exchange(self, table: Table, target: Figure) -> Exchange:
        if not target.conscious:
            return Exchange(target, None, Blow.CRITICAL_HIT)
        defense = throw(defense_pool(table.state, target, self.weapon), table.dice, "Defense")
        return Exchange(target, defense, Blow.by(self.roll.attempt.net - defense.total))

    def _damage(self, table: Table, *, critical: bool) -> Roll:
        weapon = self.weapon
        edges = [Edge(Kind.FLAT, weapon.name, weapon.bonus), *self.damage_edges]
        roll = throw(Pool.of(weapon.count + critical, weapon.sides, edges), table.dice, "Damage")
        return replace(roll, notes=(*roll.notes, "one die extra")) if critical else roll

    def _land(self, table: Table, exchange: Exchange, damage: int) -> None:
        target = exchange.target
        if damage > target.dr:
            hurt(table, target.id, damage - target.dr, absorbed=target.dr)
        else:
            table.tell(Absorbed(who=target.ref, dr=target.dr))
        if exchange.blow is Blow.CRITICAL_HIT:
            wear_armor(table, target.id, CRITICAL_ARMOR_WEAR, "Critical Hit")
        struck = table.figure(target.id)
        hooks.attack_landed(table, self.attacker, struck, target.hp - struck.hp)

    def _doubles(self, table: Table, exchanges: list[Exchange]) -> None:
        losers = [
            self.attacker.id if exchange.blow is Blow.MISS else exchange.target.id
            for exchange in exchanges
            if any(
                roll and len(set(roll.attempt.naturals)) == 1
                for roll in (self.roll, exchange.defense)
            )
        ]
        if losers:
            roll_doubles(table, list(dict.fromkeys(losers)))
