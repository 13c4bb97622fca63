from campaigns.engine import listeners
from posts import index, mentions, throttle

listeners.guards.append(throttle.guard)
listeners.recorded.append(mentions.settle)
listeners.recorded.append(index.add)
