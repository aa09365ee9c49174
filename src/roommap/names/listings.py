"""A channel's name for a product, and what has been found about it."""

from dataclasses import dataclass

from roommap.names.claims import Conflict
from roommap.names.fit import Fit
from roommap.names.name import Name
from roommap.names.report import Verdict
from roommap.records import Mapping, Product


@dataclass(slots=True)
class Listing:
    """The mapping rows that share a channel, a code, a name, attributes and a target."""

    rows: list[Mapping]
    product: Product
    name: Name
    fit: Fit
    is_break: bool
    better: str | None = None
    """The code of another product that the name fits clearly better."""
    partner: "Listing | None" = None
    """The listing whose target seems to be swapped with this one's."""

    @property
    def is_suspect(self) -> bool:
        return bool(self.fit.own_clashes or self.better or self.fit.worst == Conflict.FIRM)

    @property
    def verdict(self) -> Verdict:
        if self.is_suspect:
            return "differed"
        return verdict_of(self.fit, self.rows[0].name, self.product.name)


def verdict_of(fit: Fit, name: str, other: str) -> Verdict:
    """The verdict on two names that do not conflict: they agree, or say too little to tell."""
    return "agreed" if fit.is_borne_out or name.casefold() == other.casefold() else "too_little"
