from campaigns.engine.models import StateRow


class NpcRow(StateRow):
    pass


class EncounterRow(StateRow):
    pass


class TemplateRow(StateRow):
    pass


class PreparedRow(StateRow):
    pass


class OrdersRow(StateRow):
    pass


class SceneMapRow(StateRow):
    pass


class SituationRow(StateRow):
    pass


class MapHistoryRow(StateRow):
    pass
