"""Ids that follow from what they name, so that making it twice makes one."""


def derived_id(*parts: str) -> str:
    """A 64-bit FNV-1a hash, since a page on plain HTTP is given no hash function."""
    number = 0xCBF29CE484222325
    for byte in " ".join(parts).encode():
        number = (number ^ byte) * 0x100000001B3 % 2**64
    return f"{number:016x}"
