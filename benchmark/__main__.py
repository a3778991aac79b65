import os
import platform
import sqlite3
import sys

from .crowd import crowd
from .files import files, neighbours
from .pages import pages
from .phone import phone
from .standings import standings
from .unsent import unsent
from .whole_book import whole_book

BENCHMARKS = {
    "phone": phone,
    "unsent": unsent,
    "book": whole_book,
    "standings": standings,
    "pages": pages,
    "files": files,
    "neighbours": neighbours,
    "crowd": crowd,
}

if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from {', '.join(BENCHMARKS)}.")
print(
    f"{platform.machine()}, {os.cpu_count()} cores,"
    f" Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
)
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}", flush=True)
    BENCHMARKS[name]()
