"""What became of a submitted bot, in words."""

from arena.entries.submission import Receipt
from arena.store.entries import headline


def describe_receipt(receipt: Receipt, *, in_full: bool) -> str:
    name, version = receipt.name, receipt.version
    if receipt.refusal:
        kept = f" (its version {version} still plays)" * bool(version)
        return f"Refused {name}{kept}: {receipt.refusal if in_full else headline(receipt.refusal)}"
    news = f"Submitted {name} as" if receipt.new else f"{name} is unchanged: still"
    return f"{news} version {version}." + " It is back in play." * receipt.returned
