from rulebook.refusal import Refusal

LONGEST = 500
DEEPEST = 20
MOST_DICE = 1_000
MOST_SIDES = 1_000
LARGEST = 10**12


class Fault(Exception):
    """Something wrong at one place of an expression. The parser turns it into a refusal."""

    def __init__(self, at: int, reason: str) -> None:
        self.at = at
        self.reason = reason


class NotationRefusal(Refusal):
    def __init__(self, text: str, fault: Fault) -> None:
        self.text = text
        self.at = fault.at
        there = text[fault.at :].strip()
        if there:
            place = f"At “{there[:16]}{'…' if len(there) > 16 else ''}” (character {fault.at + 1})"
        else:
            place = f"After “{text.strip()[-16:]}”" if text.strip() else "No roll"
        super().__init__(f"{place}: {fault.reason}", field="expression")

    @property
    def pointer(self) -> str:
        """The text with a caret under the place, for a fixed-width font."""
        return f"{' '.join(self.text.splitlines())}\n{' ' * self.at}^"
