"""The CSV in a real spreadsheet, set to each language."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from ..support import missing
from ..support.clients import soup

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
KIND = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
PLAIN = ["Marco 2", "Nicolò", "Maggie 3", 'Beppe, "Jr"; sì']
RISKY = ["=1+1", "007", "1/2", "May 5", "mar 2", "Maggio 2020", "VERO", "true", "€ 5"]
RISKY += ["Julio 2", "abr 3", "Août 2020", "janv. 5", "Verdadero", "faux"]


def opened(path, separator, language):
    """Each row's cells as (kind, text), with formulas run and dates and numbers detected."""
    options = f"CSV:{ord(separator)},34,76,1,,{language},false,true,false,false,false,0,true"
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", f"--infilter={options}", "--convert-to", "fods"]
    subprocess.run([*command, path.name], cwd=path.parent, check=True, capture_output=True)
    for row in ElementTree.parse(path.with_suffix(".fods")).iter(f"{TABLE}table-row"):
        yield [
            (cell.get(KIND), "".join(cell.itertext()).strip())
            for cell in row
            for _ in range(int(cell.get(f"{TABLE}number-columns-repeated", 1)))
        ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "separator", "language"),
    [("en", ",", 1033), ("es", ";", 3082), ("fr", ";", 1036), ("it", ";", 1040)],
)
def test_names_stay_text_and_numbers_numbers(forms, tmp_path, code, separator, language):
    if not shutil.which("soffice"):
        missing("No LibreOffice. Install it: apt-get install libreoffice-calc-nogui")
    for name in PLAIN + RISKY:
        forms.finished(name, "Zio")
    page = soup(forms.get("scorebook", headers={"Accept-Language": code}))
    (path := tmp_path / "book.csv").write_bytes(
        forms.get(page.select_one("[href*=csv]")["href"]).data
    )
    head, *rows = opened(path, separator, language)
    firsts = [dict(zip((name for _, name in head), row, strict=False)) for row in rows[::2]]
    names = [("string", name) for name in PLAIN + [f"'{name}" for name in RISKY]]
    assert [row["players"] for row in firsts] == [row["dealer"] for row in firsts] == names
    assert {(row["date"][0], row["cards"], row["total"]) for row in firsts} == {
        ("date", ("float", "23"), ("float", "4"))
    }
