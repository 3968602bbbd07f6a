"""What became of a submitted bot, in words."""

from arena.entries.reasons import real_reason
from arena.entries.submission import Receipt

LEFT_OUT = "it is withdrawn. To bring it back, submit it on its own."


def describe_receipt(receipt: Receipt, *, in_full: bool) -> str:
    name, version = receipt.name, receipt.version
    if receipt.refusal:
        kept = f" (its version {version} still plays)" * bool(version)
        return f"Refused {name}{kept}: {receipt.refusal if in_full else real_reason(receipt.refusal)}"
    if receipt.left_out:
        return f"Left out {name}: {LEFT_OUT}"
    if receipt.switched:
        return f"{name} has the files of its version {version}, which plays again and keeps its games."
    news = f"Submitted {name} as" if receipt.new else f"{name} is unchanged: still"
    return (
        f"{news} version {version}{', marked late' * receipt.late}."
        + " It is back in play." * receipt.returned
    )
