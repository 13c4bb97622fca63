"""What to say about text that the grammar did not take.

Words after an expression are its label, unless they look as if they were meant to change the roll.
"""

import re

from rulebook.dice.notation.faults import Fault

# Anchored and possessive, or a long run of digits takes quadratic time.
DICE = re.compile(r"(?<!\w)\d*+d[\d%]", re.IGNORECASE)
_OR_LABEL = "Put # before it if it is a label."
# What other tools put before a number to change a roll. A word made only of these, such as t7f1,
# is no label. Other letters are left out, so that M4 and C4 can be.
_MODIFIER = r"(?:min?|max?|ms|c[sf]|s[adf]|df|ds|ie|i?rg?|r[aor]|xo?|[kdp][hl]?|km|[beftw])"
_TERM_LABEL = re.compile(r"\[[^\[\]]*\]")


def _rules(*rules: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.IGNORECASE), advice) for pattern, advice in rules]


ATTEMPTS = r"\b(disadvantaged?|advantaged?|disadv|adv|dis)\d*\b(?![-'’]\w)"
ATTEMPTS_GO_LAST = "adv and dis go straight after the sum, as in 1d20+5 adv."
_AT_THE_START = _rules(
    (r"(twice|half|halved|doubled?)$", f"write *2 or /2, or adv to roll twice. {_OR_LABEL}"),
    (r"k\s*(\d+)\b|k$", r"k means different things in different tools. Write kh\1 or kl\1."),
    (r"x\s*(\d+)|x$", r"x could explode or multiply. Write ! to explode, or *\1 to multiply."),
    (r"r\s*(\d+)\b", r"r could reroll once or until it is gone. Write ro\1 or rr\1."),
    (r"r[ro]?\s*[<>]", "tools differ on < and >. Write <= or >=, as in 2d6ro<=2."),
    (r"r[ro]\s*[\d=]|r[ro]$", "dice take one reroll, before any keep, as in 4d6ro1kh3."),
    (r"[kd][hl]\d*\b", "dice take one keep or drop, straight after them, as in 4d6kh3."),
    (r"!\s+\w", "dice explode with one ! straight after them, as in 1d6! Put # before a label."),
    (r"!|e\d|explod", "dice explode on their top face with one !, as in 1d6!"),
    (
        r"(ie|xo)[<>=]*\d|(i?e|xo)(\s|$)",
        f"to explode dice on their top face, write ! as in 4d6! {_OR_LABEL}",
    ),
    (r"(ir|ra|i?rg)\d|i?r$", f"write ro to reroll once or rr to reroll until. {_OR_LABEL}"),
    (
        r"(keep|drop)\w*\s+(the\s+)?(high|low|best|worst|top|\d)",
        "write kh, kl, dh or dl, as in 4d6dl1.",
    ),
    (r"(best|worst|highest|lowest|top)\s+(of\s+)?\d", "write kh or kl, as in 4d6kh3."),
    (r"re-?roll\w*\s+(\d|one)", "write ro to reroll once or rr to reroll until, as in 2d6ro1."),
    (
        r"(plus|minus|times|add|divided by|over)\s+\d|(plus|minus|times)\b",
        "write + - * or /, as in 1d20+5.",
    ),
    (
        rf"({_MODIFIER}[<>=]*\d+)+({_MODIFIER}|!)?(?!\w)|(cs|cf|uo?)$",
        f"that is not understood here. {_OR_LABEL}",
    ),
    (
        r"(boon|bane|boost|bother|wild)s?\s*($|[(\d]|d\d)",
        "add it with +, as in 1d20+boon(1)+wild(d6).",
    ),
    (r"[<>=]", f"a roll counts no successes, and explodes only on its top face. {_OR_LABEL}"),
    (r"[.,]\d", "only whole numbers can be used. For a half, write /2."),
    (r"[,;]", "make one roll at a time, or put several in a post, each in [[ ]]."),
    (r"\(\s*[-+\d]", "write * to multiply, as in 2*(1d6+1)."),
    (r"\[", "a term takes one label in square brackets, as in 2d6[shock]."),
    (r"\d+(?![^\W\d]|\d)", f"a number needs + - * or / before it. {_OR_LABEL}"),
)
_ANYWHERE = _rules(
    (r"[-+]\s*\d*d[\d%]", "label each term in square brackets, as in 2d6[fire]+1d4[cold]."),
    (DICE.pattern, f"dice need + or - before them, as in 1d20+1d4. {_OR_LABEL}"),
    (
        r"\b(dis)?adv(antage)?\s*-\s*\d",
        "write the attempts with no dash, as in adv3, and put it last.",
    ),
    (ATTEMPTS, f"{ATTEMPTS_GO_LAST} {_OR_LABEL}"),
    (
        r"\b(with|an?|one|two|three|\d)\s+(boon|bane|boost|bother|wild di[ec])",
        f"add it with +, as in 1d20+boon(1). {_OR_LABEL}",
    ),
    (
        r"(\+|(?<!\w)[-*/])\s*[\d(]|\+\s*(boon|bane|boost|bother|wild)",
        f"the sum goes before the words, as in 1d20+5 attack. {_OR_LABEL}",
    ),
)


def check_label(text: str, at: int) -> None:
    """Raise a `Fault` unless `text[at:]` is safe to take as a label."""
    words = text[at:].partition("#")[0].rstrip()
    touching = not text[at - 1].isspace()
    if not words:
        if re.fullmatch(r"\s*\d+\s*", text[:at]) and DICE.search(text, at):
            raise Fault(at, "rolls cannot be repeated. Put several in a post, each in [[ ]].")
        return
    _advise(words, at, touching=touching)
    if touching or not (words[0].isalnum() or words[0] in "\"'“‘(¿¡@"):
        raise Fault(at, f"that is not understood. A roll looks like 2d6+3. {_OR_LABEL}")


def check_explosions(text: str, label_at: int) -> None:
    """Other tools start a comment with a space and a !, so with words after it that is unclear."""
    if "!" not in text:
        return
    expression = _TERM_LABEL.sub(lambda label: "_" * len(label[0]), text[:label_at])
    has_label = bool(text[label_at:].partition("#")[0].strip())
    for found in re.finditer(r"(?<=\s)!", expression):
        if has_label or expression[found.end() :].lstrip()[:1].isalpha():
            raise Fault(
                found.start(),
                "after a space, ! could explode the dice or start a comment. "
                "Write 2d6! to explode, or put # before a label.",
            )


def _advise(words: str, at: int, *, touching: bool) -> None:
    if touching and (drop := re.match(r"d(\d+)", words, re.IGNORECASE)):
        raise Fault(at, drop.expand(r"write dl1 to drop the lowest die, or +1d\1 to add one."))
    if (apart := re.match(r"d\s*(\d+|%)", words, re.IGNORECASE)) and not touching:
        raise Fault(at, apart.expand(r"write it as in 2d6, 1d20+1d4, or 4d6dl1 to drop."))
    if words[0] in "+-*/":
        raise Fault(at, "adv and dis go after the whole sum, as in 1d20+5 adv.")
    if touching and words[0] in "dD":
        raise Fault(at, "a die needs its number of sides, as in 1d6.")
    for pattern, advice in _AT_THE_START:
        if found := pattern.match(words):
            raise Fault(at, found.expand(advice))
    for pattern, advice in _ANYWHERE:
        if found := pattern.search(words):
            raise Fault(at + found.start(), advice)


def unexpected(text: str, at: int, *, wants_a_term: bool) -> Fault:
    """The fault for the place where parsing stopped."""
    rest = text[at:].strip()
    if not wants_a_term:
        if rest.startswith(")"):
            return Fault(at, "this bracket was never opened.")
        if rest:
            _advise(rest, at, touching=not text[at - 1].isspace())
        return Fault(at, "a bracket is still open. Close it, as in (1d4+1)*2.")
    if re.match(r"boon|bane|boost|bother|wild", rest, re.IGNORECASE):
        return Fault(at, "write it as in boon(2) or wild(d6).")
    if not text[:at].strip():
        return Fault(at, "start with the dice, as in 2d6+3. Words go after them.")
    return Fault(at, "a number or dice must come next, as in 1d20+3.")
