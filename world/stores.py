from campaigns.engine.stores import RowStore, register
from rulebook.world.cast import Wounds
from world.models import WoundsRow

register(RowStore("wounds", Wounds, WoundsRow))
