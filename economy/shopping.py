"""The shop and the projects that one Operator is offered."""

from dataclasses import dataclass

from campaigns.engine.projection.figures import OperatorView
from campaigns.engine.projection.viewer import Viewer
from operators.sheet import own_operator
from rulebook.calendar.work import Work, price_of_repair, price_of_training, share_in_words
from rulebook.economy.amounts import in_figures
from rulebook.figures import Wound
from rulebook.parts import Words
from rulebook.sheet.gear import CyberTech
from rulebook.sheet.terms import TOP_SKILL_RANK, skill_label
from rulebook.sheet.wares import Ware, WareKind
from rulebook.tagged import Json


@dataclass(frozen=True)
class OnOffer:
    ware: Ware
    difference: str = ""
    short_by: int = 0
    held: int = 0
    equips: bool = False


@dataclass(frozen=True)
class Choice:
    """A project that one tap plans."""

    title: str
    gives: str
    work: Work
    fields: Json
    price: int = 0
    why_not: str = ""

    @property
    def share(self) -> str:
        return share_in_words(self.work.quarters)


def customer_for(viewer: Viewer, operator_id: str) -> OperatorView | None:
    asked = viewer.table.operator(operator_id)
    return asked if asked and asked.yours else own_operator(viewer.table)


def shelves(viewer: Viewer, operator: OperatorView | None) -> list[tuple[WareKind, list[OnOffer]]]:
    wares = sorted(viewer.catalogue(), key=lambda ware: ware.price)
    offers = [OnOffer(ware) for ware in wares]
    if operator:
        customer = viewer.customer(operator.id)
        offers = [
            OnOffer(
                ware,
                difference=customer.difference(ware),
                short_by=max(0, ware.price - operator.credits),
                held=sum(good.quantity for good in operator.goods if good.name == ware.name),
                equips=customer.would_use(ware),
            )
            for ware in wares
        ]
    by_kind = ((kind, [offer for offer in offers if offer.ware.kind is kind]) for kind in WareKind)
    return [(kind, some) for kind, some in by_kind if some]


def _why_not(operator: OperatorView, work: Work, price: int) -> str:
    if work.quarters > operator.quarters_left:
        return "No time left for it"
    short_by = price - operator.credits
    return f"{in_figures(short_by)} short" if short_by > 0 else ""


def _choice(
    operator: OperatorView, title: str, gives: str, work: Work, price: int = 0, **fields: object
) -> Choice:
    sent = {"operator": operator.id, "work": work.value, **fields}
    return Choice(title, gives, work, sent, price, _why_not(operator, work, price))


def projects_for(words: Words, operator: OperatorView) -> list[Choice]:
    choices = []
    for good in operator.goods:
        if good.kind is WareKind.CYBERTECH:
            installed = (item for item in operator.items if isinstance(item, CyberTech))
            rivals = ", ".join(item.name for item in installed if item.slot is good.slot)
            gives = good.summary + (f". {rivals} comes out" if rivals else "")
            choices.append(
                _choice(
                    operator,
                    f"Install {good.name}",
                    gives,
                    Work.INSTALL,
                    item=good.name,
                    replacing=bool(rivals),
                )
            )
    max_dr = operator.max_dr or 0
    if price := price_of_repair(operator.dr or 0, max_dr):
        choices.append(
            _choice(
                operator, "Repair armor", f"{words.dr} {operator.dr} → {max_dr}", Work.REPAIR, price
            )
        )
    return [
        *choices,
        _choice(
            operator,
            "Do legwork",
            words.say("A Boon on one roll of the next Mission"),
            Work.LEGWORK,
        ),
        _choice(operator, "Lie low", "The next Mission starts with 1 less Heat", Work.LIE_LOW),
    ]


def training_for(viewer: Viewer, operator: OperatorView) -> list[Choice]:
    ranks = {skill: operator.skills.get(skill, 0) for skill in viewer.settings.skills}
    return [
        _choice(
            operator,
            f"Train {skill_label(skill)}",
            f"From rank {rank} to {rank + 1}",
            Work.TRAIN,
            price_of_training(rank),
            skill=skill,
        )
        for skill, rank in sorted(ranks.items(), key=lambda pair: -pair[1])
        if rank < TOP_SKILL_RANK
    ]


def plans_context(viewer: Viewer, operator_id: str) -> dict[str, object]:
    operator = customer_for(viewer, operator_id)
    living = [one for one in viewer.table.operators if one.wound is not Wound.DEAD]
    context: dict[str, object] = {"operator": operator, "living": living}
    if (
        operator
        and operator.conscious
        and viewer.table.downtime_ends
        and viewer.settings.priced_projects
    ):
        context |= {
            "choices": projects_for(viewer.settings.words, operator),
            "training": training_for(viewer, operator),
            "left": share_in_words(operator.quarters_left),
        }
    return context


def shop_context(viewer: Viewer, operator_id: str) -> dict[str, object]:
    operator = customer_for(viewer, operator_id)
    return {
        "operator": operator,
        "why_closed": viewer.customer(operator.id).why_closed if operator else "",
        "shelves": shelves(viewer, operator),
    }
