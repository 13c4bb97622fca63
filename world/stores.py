from campaigns.engine.stores import RowStore, register
from rulebook.combat.people import Wounds
from world.models import WoundsRow

register(RowStore("wounds", Wounds, WoundsRow))
