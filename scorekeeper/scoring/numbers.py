"""Numbers as people type them."""


def whole_number(text: str) -> int | None:
    """Digits and nothing else: `int` alone would take "1_0", and fail on very long input."""
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) <= 9 else None
