import pytest

from archive import catalogues
from rulebook.economy.stock import STOCK
from rulebook.refusal import Refusal
from rulebook.settings import Settings
from tests.cast import saved
from tests.dialogs import error_beside
from tests.map_files import upload

CLEAN = 'name,kind,price,flavor,dr,bulky\nPlaque d’acier,armor,1500,"Heavy, loud",3,yes\n'
AS_SAVED = {
    "Excel, UTF-8": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode(),
    "Excel on Windows": CLEAN.encode("cp1252"),
    "Unicode text": CLEAN.replace(",", "\t").replace("\t loud", ", loud").encode("utf-16"),
    "German Excel": (
        "Name;Kind;Price;Flavor;DR;Bulky;;\r\n"
        "Plaque d’acier;Armor;1.500,00 €;Heavy, loud;3;WAHR;;\r\n;;;;;;;\r\n"
    ).encode(),
    "with a separator line": b"sep=,\n" + CLEAN.encode(),
    "an old Mac": CLEAN.replace("\n", "\r").encode(),
    "typed by hand": (
        "\nItem, Cost, Type, DR, Bulky, Flavour\n"
        'Plaque d’acier, "1,500", Armour, 3.0, x, "Heavy, loud"'
    ).encode(),
}


def read(content):
    raw = content if isinstance(content, bytes) else content.encode()
    return catalogues.read(raw, Settings(), list(STOCK))


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert read(content) == read(CLEAN)


def test_the_stock_comes_back_from_its_own_file():
    assert read(catalogues.written(list(STOCK))) == STOCK


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "none called name"),
        (b"PK\x03\x04", "workbook"),
        ("name,kind,price\n", "no items"),
        ("name,kind,price,weight\n", "no column “weight”"),
        ("name,kind,price\nGum,tool,cheap", "row 2, price"),
        ("name,kind,price\nGum,tool,", "Row 2 has no price"),
        ("name,kind,price\nGum,sweet,1", "row 2"),
        ("name,kind,price\nGum,tool,1\ngum,tool,2", "Row 3 is the second"),
        ("name,kind,price\nGum,tool,1,500", "under no heading"),
        ("name,kind,price,dr\nGum,drug,1,2", "has no dr"),
        ("name,kind,price\n" + "".join(f"Gum {n},tool,1\n" for n in range(501)), "500 items"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_control_imports_all_of_a_file_or_none(cast):
    def send(text):
        return cast.control.post("import_catalogue", catalogue=upload("gear.csv", text.encode()))

    assert "row 3" in error_beside(send(CLEAN + "Gum,tool,x"), "catalogue")
    assert "Plaque" not in cast.kit.get("downtime").text
    send(CLEAN + "=Gum,tool,5")
    assert "Plaque d’acier" in cast.kit.get("downtime").text
    file = saved(cast.kit.get("export_catalogue"))
    assert b'"\'=Gum"' in file
    assert read(file)[-1].name == "=Gum"


def test_a_price_list_changes_only_prices():
    [patch] = read("name,kind,price\nTrauma patch,drug,90")
    assert (patch.price, patch.heals) == (90, "1d6")
    [patch] = read("name,kind,price,heals,calms\nTrauma patch,drug,90,,2")
    assert (patch.heals, patch.calms) == (None, 2)
