"""Money, gear and advancement, for reading."""

from rulebook.board.positions import NEARBY
from rulebook.calendar.work import REPAIR_PRICE, TRAINING_PRICE
from rulebook.reference.rule import Rule
from rulebook.settings import Settings
from rulebook.squad.loadouts import LOADOUTS, STARTING_CREDITS


def economy(settings: Settings) -> list[Rule]:
    return [
        Rule(
            "Credits",
            "Missions pay credits, and credits buy gear, CyberTech and Skills in Downtime",
            (
                "Each Operator has a purse, and so has the squad. No balance goes below 0.",
                "A payout is so much each, or a sum split evenly among the living, with the "
                "remainder to the squad.",
                "Anyone with a living Operator can use the squad’s purse and its stash.",
                "A debt is listed apart until it is settled. Only Control collects one or writes "
                "it off, and it ends when its Operator retires. One with a squadmate is "
                "paid into their purse.",
            ),
        ),
        Rule(
            "Gear",
            house=(
                f"Handing something over takes being within {NEARBY} squares. Taking loot, or "
                "giving someone a drug, takes being next to them.",
                "In a fight each of those costs 1 AP, as does drawing or putting away a weapon. "
                "Armor cannot be changed there, and the stash is out of reach.",
                "A drug is spent when it is used. One that heals also stops bleeding. Two doses of "
                "one drug help a roll once.",
                "A grenade that is carried is spent when it is thrown. One that is ticked among a "
                "sheet’s weapons is not counted.",
                "A tool helps while it is carried. Only the best one for a Skill counts.",
                "Loot is found on an NPC who is Down or dead, on a dead Operator, or at a pin that "
                "has been revealed. What an NPC carries leaves with it.",
                "An item sells for half its price, rounded down. Nobody shops during a fight.",
            ),
        ),
        Rule(
            "Loadouts",
            "A new Operator takes one of four Loadouts: Heavy, Tech, Slick or Dark",
            (
                *(
                    f"{name.label}: {', '.join(one.in_a_game_with(settings.has).contents)}."
                    for name, one in LOADOUTS.items()
                ),
                f"Each comes with {STARTING_CREDITS} credits.",
                "An organization has three Skills." * settings.has.edge_dice,
                "Control is asked about a player’s Operator that is typed in, or is their second, "
                "and about weapons, armor or other gear that they write onto a sheet.",
            ),
        ),
        Rule(
            "Priced projects",
            house=(
                f"Training a Skill costs {TRAINING_PRICE:,} times its new rank, and takes the "
                "whole Downtime.",
                "Installing takes half of it, and CyberTech that they carry. Each slot holds one, "
                "and what is replaced is carried again.",
                f"Repair costs {REPAIR_PRICE} for each point of DR, and takes a quarter.",
                "Legwork takes half, and gives a Boon on one roll of their choice in the next "
                "Mission.",
                "Lying low takes half. The next Mission starts with the Heat that the last one "
                "ended on, less 1 for each time that someone lay low.",
                "An Operator’s projects must add up to no more than the Downtime. They run one "
                "after another, and whatever was planned late finishes as the Downtime does.",
                "A project that is dropped or cut short gives back its credits and its item.",
                "Rank is Control’s to award, as a Mission ends.",
            ),
        ),
    ]
