"""Markers in every kind of secret, sought through every outlet."""

from functools import partial

import pytest
from django.db import transaction

from accounts.models import digest
from campaigns.command_forms import FORMS
from campaigns.models import MissionRow
from missions.models import Plan
from notices.models import Webhook
from rulebook.board.encounter import Encounter
from rulebook.combat.prepared import Prepared
from rulebook.combat.templates import Template
from rulebook.figures import Figure
from rulebook.state import Scene
from rulebook.table import Command
from tests.archive.files import exported
from tests.notices.outlets import pages_for, readable_routes

PEOPLE = ("control", "kit", "mox", "spectator", "outsider")
ID_FIELDS = ["operator", "combatant", "attacker", "target", "targets", "patient", "helper", "giver"]
ID_FIELDS += ["speaker", "whisper", "scene", "encounter", "npc", "prepared", "template", "prompt"]
CONTROL, KITS = {"control"}, {"control", "kit"}


def plant_secrets(cast):
    """Each marker, and who may know it."""
    control, kit, mox = cast.control, cast.kit, cast.mox
    control.say("/w Kit: zqwhisper @Mox")
    kit.say("/gmr 1d6 zqgmroll")
    control.do("roll", expression="1d6 zqsecretroll", visibility="secret")
    kit.post("draft", version=0, text="zqdraft")
    kit.post("edit_sheet", kit.operator, "notes", notes="zqnotes", seen=digest(""))
    control.do("add_npc", name="zqhidden", hidden=True, faces=[1])
    control.do("save_template", name="zqtemplate", hp=5)
    control.do("prepare_encounter", name="zqprepared")
    control.do("change_heat", amount=1, reason="zqheat")
    control.do("set_pace", pace="orders")
    control.do("hold_round")
    kit.do("submit_orders", combatant=kit.operator, says="zqorders")
    control.do("apply_panic", operator=kit.operator, row=3)
    plan = Plan.objects.create(
        campaign=cast.campaign, mission=MissionRow.objects.get(), name="Now", notes="zqplannotes"
    )
    plan.scenes.create(name="zqplannedscene")
    control.do("leave_encounter", combatant=mox.operator)
    control.do("start_scene", name="zqscene", operators=[mox.operator], cast_only=True)
    mox.say("zqbehinddoors @Kit", speaker=mox.operator)
    for_control = "secretroll hidden template prepared heat plannotes plannedscene"
    return {
        **{f"zq{each}": CONTROL for each in for_control.split()},
        **dict.fromkeys(("zqwhisper", "zqgmroll", "zqnotes", "zqorders", "Enemy Within"), KITS),
        "zqscene": {"control", "mox"},
        "zqbehinddoors": {"control", "mox"},
        "zqdraft": {"kit"},
        Webhook.objects.get().url: set(),
    }


def test_each_secret_reaches_exactly_those_who_may_know_it(clock, cast, mail, channel):
    routes = readable_routes(cast)
    secrets = plant_secrets(cast)
    clock(minutes=5)
    # These list every Panic row. test_two_campaigns.py compares the palette whole.
    routes = [each for each in routes if each[0] not in ("rules", "palette")]
    seen = {"webhook": str(channel.received)}
    for name in PEOPLE:
        person = getattr(cast, name)
        texts = [body for _, _, body in pages_for(cast, person, routes)]
        texts += [person.streamed(), *(each.get_content() for each in mail.to(name))]
        seen[name] = "\n".join(texts)
    seen["control"] += str(exported(cast.campaign))
    assert mail.received
    assert channel.received
    assert {
        marker: {name for name, text in seen.items() if marker in text} for marker in secrets
    } == secrets


def guesses(kind, own, other):
    """A command's fields, with `other` in each of those that take an id, one at a time."""
    given = {"weapon": "frag", "amount": 1, "skill": "tech", "score": "speed", "to": "A1"}
    given |= {"text": "Hello", "expression": "1d6", "choice": "yes", "program": "Any"}
    ids = [name for name in ID_FIELDS if name in kind.model_fields]
    fields = {name: value for name, value in given.items() if name in kind.model_fields}
    needed = {name: own for name in ids if kind.model_fields[name].is_required()}
    yield fields | needed
    for name in ids:
        yield fields | needed | {name: [other] if name in ("whisper", "targets") else other}


def replies_to(person, tag, fields):
    """From the API and from the dialog, each rolled back."""
    senders = [partial(person.send, tag)]
    if tag in FORMS and FORMS[tag].for_players:
        senders.append(partial(person.post, "do", tag))
    for send in senders:
        with transaction.atomic():
            reply = send(**fields)
            transaction.set_rollback(True)
        yield reply


@pytest.mark.long
def test_no_reply_to_a_command_gives_a_secret_away_to_one_who_guesses_its_id(cast, channel):
    cast.fight()
    secrets, state = plant_secrets(cast), cast.state
    kinds = (Figure, Scene, Encounter, Prepared, Template)
    ids = [each.id for kind in kinds for each in state.all(kind)]
    statuses, leaks, commands = set(), set(), cast.kit.table()["commands"]
    for name in ("kit", "mox"):
        person = getattr(cast, name)
        person.everything()  # Signs them in, outside what is rolled back.
        kept = [marker for marker, who in secrets.items() if name not in who]
        for tag, kind in Command.family.items():
            tries = {str(each): each for id_ in ids for each in guesses(kind, person.operator, id_)}
            for fields in tries.values():
                for reply in replies_to(person, tag, fields):
                    if tag in commands:  # One of another game has no dialog.
                        statuses.add(reply.status_code)
                    leaks |= {(name, tag, marker) for marker in kept if marker in reply.text}
    assert (statuses, leaks) == ({200, 403, 422}, set())
