"""Has mypy check `table.change(entity, field=value)` as it checks `dataclasses.replace`."""

from collections.abc import Callable

from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.plugins.dataclasses import replace_function_sig_callback
from mypy.types import FunctionLike


def _signature_of_replace(call: MethodSigContext) -> FunctionLike:
    return replace_function_sig_callback(
        FunctionSigContext(call.args, call.default_signature, call.context, call.api)
    )


class CheckedChanges(Plugin):
    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], FunctionLike] | None:
        if fullname == "rulebook.table.Table.change":
            return _signature_of_replace
        return None


def plugin(version: str) -> type[Plugin]:
    return CheckedChanges
