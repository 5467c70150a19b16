"""Products: the colors of tile that are ordered separately, and which tile is of which."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import category

PRODUCT_RULES = ("orientation", "contrast", "border", "blend")
"""The values of ``--color-by`` that can say which tile gets which product."""
RULES_NEEDING_PRODUCTS = ("border", "blend")
"""The rules that mean nothing without products. The others also color plain tiles."""
MAX_PRODUCTS = 12
MAX_SEED = 2**64
_LONGEST_NAME = 60
_NOT_IN_A_LINE = {"Cc", "Cs", "Zl", "Zp"}
"""Unicode's categories of control characters, half characters, and line and paragraph breaks."""


class Product(NamedTuple):
    """A color of tile that is ordered on its own."""

    name: str
    color: str
    """The product's color, written as ``#rrggbb``."""
    share: float | None = None
    """The percentage of a blend that this product should make up, if one was given."""


@dataclass(frozen=True)
class Scheme:
    """The products of a plan, and the rule that gives each tile one of them."""

    products: tuple[Product, ...]
    rule: str
    """The rule's name, which is one of `PRODUCT_RULES`."""
    seed: int = 0
    """The seed of a blend's random choices."""


@dataclass(frozen=True)
class Assortment:
    """The product of every tile of a plan."""

    scheme: Scheme
    by_number: Mapping[int, Product]
    """Each tile's product, by the tile's number."""


def by_product(
    assortment: Assortment | None, numbers: Iterable[int]
) -> list[tuple[Product | None, list[int]]]:
    """Return tile numbers in a list for each product, in the order of the plan's products.

    In a plan with no products they are one list, whose product is None.
    """
    if assortment is None:
        return [(None, list(numbers))]
    lists: dict[Product, list[int]] = {product: [] for product in assortment.scheme.products}
    for number in numbers:
        lists[assortment.by_number[number]].append(number)
    return [(product, each) for product, each in lists.items() if each]


def name_fault(name: str) -> str | None:
    """Return the rule that a product's name breaks, worded to follow "must be", or None.

    A name goes into CSV files as it is, where one that starts with a sign would be a formula.
    """
    is_one_line = _NOT_IN_A_LINE.isdisjoint(map(category, name))
    if not 0 < len(name) <= _LONGEST_NAME or not is_one_line or name != name.strip():
        return f"one line of 1 to {_LONGEST_NAME} characters"
    if name[0] in "=+-@":
        return "text that does not start with =, +, - or @"
    return None
