from pydantic import ValidationError

from rulebook.refusal import Refusal


def refusal_for(invalid: ValidationError, *, name_the_field: bool = True) -> Refusal:
    error = invalid.errors(include_url=False)[0]
    path = [str(part)[:40] for part in error["loc"] if "[" not in str(part)]
    reason = error["msg"].removeprefix("Value error, ")
    if error["type"] == "extra_forbidden":
        reason = "There is no such field"
    prefix = f"{'.'.join(path)}: " if path and name_the_field else ""
    return Refusal(f"{prefix}{reason}.", field=path[-1] if path else "")
