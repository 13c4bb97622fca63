"""Finding what each app declares. Importing such a module is what registers its contents."""

from importlib import import_module
from pkgutil import iter_modules

from django.apps import apps
from django.utils.module_loading import module_has_submodule

DECLARATIONS = ("stores", "dialogs", "panels", "listeners")


def import_declarations() -> None:
    """The lowest app comes first, so that a listener can read what those below it have written."""
    for app in reversed(list(apps.get_app_configs())):
        for name in DECLARATIONS:
            if module_has_submodule(app.module, name):
                _import_with_its_modules(f"{app.name}.{name}")


def _import_with_its_modules(name: str) -> None:
    folder = getattr(import_module(name), "__path__", [])
    for module in iter_modules(folder, f"{name}."):
        import_module(module.name)
