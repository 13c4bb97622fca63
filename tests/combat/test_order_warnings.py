"""The board warns of orders that would not end in cover."""

WARNING = "Kit will not end in cover. Reaching cover and taking it needs 2 AP"


def test_the_plan_warns_before_the_attack_is_added_and_the_orders_warn_after(cast):
    kit = cast.kit
    cast.control.do("add_npc", name="Guard", hp=20)
    guard = cast.figure("Guard").id
    places = {kit.operator: "A1", cast.mox.operator: "A2", guard: "E2"}
    cast.control.do("start_encounter", map=["..+..", "....."], places=places, pace="orders")
    kit.do("add_order", combatant=kit.operator, action={"type": "get_to_cover"})
    assert f"With this added, {WARNING}" in kit.get("aim", kit.operator, target=guard).text
    assert f'<p class="why">{WARNING}' not in kit.get("table").text

    attack = {"type": "attack", "target": guard, "weapon": "unarmed"}
    kit.do("add_order", combatant=kit.operator, action=attack)
    assert f'<p class="why">{WARNING}' in kit.get("table").text
    (fight,) = kit.table()["encounters"]
    (orders,) = [each["orders"] for each in fight["combatants"] if each["orders"]]
    assert orders["warning"].startswith(WARNING)
    assert WARNING not in cast.mox.everything()
