from campaigns.engine.stores import RowStore, register
from economy.models import CatalogueRow, DebtRow, HoldingsRow
from rulebook.economy.catalogue import Catalogue
from rulebook.economy.holders import Holdings
from rulebook.economy.payments import Debt

register(RowStore("holdings", Holdings, HoldingsRow))
register(RowStore("debt", Debt, DebtRow))
register(RowStore("catalogue", Catalogue, CatalogueRow))
