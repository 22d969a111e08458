"""Deal codes: a deal and its rules in one word, such as `42-draw3` or `pysol:24-draw1-passes1`."""

import re

from klondike.core.deals import Deal
from klondike.core.formats.digits import write_digits
from klondike.core.house_rules import Rules

DEAL_CODE = re.compile(
    r"(?P<deal>[\w:]+)-draw(?P<draw>[0-9]{1,9})(?:-passes(?P<passes>[0-9]{1,9}))?", re.I | re.A
)


def deal_code(deal: Deal, rules: Rules, label: str | None = None) -> str:
    """`label` is another program's name for the deck. With neither that nor a number: digits."""
    name = (label or write_digits(deal.deck)) if deal.number is None else deal.number
    limit = "" if rules.passes is None else f"-passes{rules.passes}"
    return f"{name}-draw{rules.draw}{limit}"
