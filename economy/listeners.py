from campaigns.engine import listeners
from economy import ledger

listeners.recorded.append(ledger.write_lines)
listeners.undone.append(ledger.write_opposites)
