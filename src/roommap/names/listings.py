"""A channel's name for a product, and what has been found about it."""

from dataclasses import dataclass

from roommap.names.claims import Conflict
from roommap.names.fit import Fit
from roommap.names.name import Name
from roommap.names.report import Verdict
from roommap.records import Mapping, Product


@dataclass(slots=True)
class Listing:
    """The rows that put one channel code, under one name and description, on one product."""

    rows: list[Mapping]
    product: Product
    name: Name
    fit: Fit
    is_break: bool
    better: str | None = None
    """The sibling that it fits clearly better."""
    partner: "Listing | None" = None
    """The listing with which it has changed places."""

    @property
    def is_suspect(self) -> bool:
        return bool(self.fit.own_clashes or self.better or self.fit.worst == Conflict.FIRM)

    @property
    def verdict(self) -> Verdict:
        if self.is_suspect:
            return "differed"
        return verdict_of(self.fit, self.rows[0].name, self.product.name)


def verdict_of(fit: Fit, name: str, other: str) -> Verdict:
    """For names that do not differ."""
    return "agreed" if fit.is_borne_out or name.casefold() == other.casefold() else "too_little"
