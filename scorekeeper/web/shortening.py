"""Giving a bundle's variables short names, which takes an eighth off a phone's first visit.

Minifiers that do this are written in Go or Rust, and some home computers cannot install them.
Properties keep their names, unless they are private. So does whatever the bundle does not
declare, such as `document`.
"""

from collections import defaultdict
from collections.abc import Iterator
from string import ascii_uppercase

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

JAVASCRIPT = Language(tree_sitter_javascript.language())
KEPT = (b"say", b"sayN", b"sayOf")  # table/page.py finds the messages by these
LETTERS = "etnrisaolcudhpmfgybvwkxjqz"  # the commonest first, which compresses best

_SCOPES = {
    *("program", "statement_block", "for_statement", "for_in_statement", "catch_clause"),
    *("arrow_function", "function_declaration", "function_expression", "method_definition"),
}
_SHORTHANDS = ("shorthand_property_identifier", "shorthand_property_identifier_pattern")
# Only the bundle's exports are declared with `var`.
_DECLARATIONS = """
(variable_declaration (variable_declarator name: (_) @exported))
(lexical_declaration (variable_declarator name: (_) @local))
(for_in_statement kind: _ left: (_) @local)
(catch_clause parameter: (_) @local)
(arrow_function parameter: (_) @local)
(formal_parameters) @local
[(function_declaration) (class_declaration)] @local
(private_property_identifier) @private
"""

Names = dict[bytes, bytes]  # the short name for each long one


def shortened(script: str) -> str:
    source = script.encode()
    root = Parser(JAVASCRIPT).parse(source).root_node
    found = QueryCursor(Query(JAVASCRIPT, _DECLARATIONS)).captures(root)
    declared: dict[Node, list[bytes]] = defaultdict(list)
    for node in sorted(found.get("local", []), key=lambda node: node.start_byte):
        declared[_scope_around(node)] += _bound_by(node)
    exported = [name for name in _in_order(found.get("exported", [])) if name not in KEPT]
    pairs = (f"{first}{second}".encode() for first in ascii_uppercase for second in LETTERS)
    private = _in_order(found.get("private", []))
    names = dict(zip(exported, pairs, strict=False))
    names |= {name: b"#" + _local_name(number) for number, name in enumerate(private)}
    pieces, done = [], 0
    for node, short in _renamed(root, names, 0, declared):
        key = source[node.start_byte : node.end_byte] + b":" if node.type in _SHORTHANDS else b""
        pieces += [source[done : node.start_byte], key, short]
        done = node.end_byte
    return b"".join([*pieces, source[done:]]).decode()


def _in_order(nodes: list[Node]) -> list[bytes]:
    """Each name once, as they first appear."""
    ordered = sorted(nodes, key=lambda node: node.start_byte)
    return list(dict.fromkeys(node.text or b"" for node in ordered))


def _scope_around(node: Node) -> Node:
    parent = node.parent or node
    return parent if parent.type in _SCOPES else _scope_around(parent)


def _bound_by(pattern: Node) -> Iterator[bytes]:
    """The names that it declares: not a default value's, nor the key in `{ key: name }`."""
    if pattern.type in ("identifier", *_SHORTHANDS):
        yield pattern.text or b""
        return
    one = next(filter(None, map(pattern.child_by_field_name, ("name", "left", "value"))), None)
    for child in [one] if one else pattern.named_children:
        yield from _bound_by(child)


def _renamed(
    node: Node, names: Names, taken: int, declared: dict[Node, list[bytes]]
) -> Iterator[tuple[Node, bytes]]:
    """A scope's variables go on from the letters that those around it have taken."""
    own = declared.get(node, [])
    inner = {name: _local_name(number) for number, name in enumerate(own, taken)}
    inside, taken = names | inner if own else names, taken + len(own)
    for child in node.children:
        if child.type == "const":  # the linter has already checked that it is never assigned to
            yield child, b"let"
        elif child.type in ("identifier", "private_property_identifier", *_SHORTHANDS):
            is_functions_name = node.type == "function_declaration"  # which is the outer scope's
            if short := (names if is_functions_name else inside).get(child.text or b""):
                yield child, short
        elif child.child_count:
            yield from _renamed(child, inside, taken, declared)


def _local_name(number: int) -> bytes:
    """A letter, and once those are used up a letter and a number."""
    return f"{LETTERS[number % 26]}{number // 26 or ''}".encode()
