import os
import platform
import sqlite3
import sys

from .crowd import crowd
from .pages import pages
from .phone import phone
from .records import neighbours, records
from .standings import standings
from .unsent import unsent
from .whole_book import whole_book

PARTS = {
    "phone": phone,
    "unsent": unsent,
    "book": whole_book,
    "standings": standings,
    "pages": pages,
    "records": records,
    "neighbours": neighbours,
    "crowd": crowd,
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"No part is called {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
print(
    f"{platform.machine()}, {os.cpu_count()} cores,"
    f" Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
)
for name in sys.argv[1:] or PARTS:
    print(f"\n{name}")
    PARTS[name]()
