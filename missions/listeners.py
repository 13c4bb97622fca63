from campaigns.engine import listeners
from missions import played_scenes

listeners.recorded.append(played_scenes.on_recorded)
