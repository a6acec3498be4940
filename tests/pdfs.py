"""Small real PDF files, with text where a test puts it."""

from dataclasses import dataclass


@dataclass
class Text:
    """`y` counts down from the top of the page. Texts are drawn in the order given."""

    x: float
    y: float
    text: str
    size: float = 10
    bold: bool = False
    link: str | None = None
    turned: bool = False


def stacked(x, y, *lines, **look):
    return [Text(x, y + 12 * number, line, **look) for number, line in enumerate(lines)]


def rows(y, xs, *cells, step=18):
    return [Text(x, y + step * n, cell) for n, row in enumerate(cells) for x, cell in zip(xs, row, strict=True) if cell]


def pdf(*pages, title="", trailer=""):
    font = "<< /Type /Font /Subtype /Type1 /Encoding /WinAnsiEncoding /BaseFont /{} >>".format
    kids = " ".join(f"{6 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        *(font("Helvetica"), font("Helvetica-Bold"), f"<< /Title ({title}) >>"),
    ]
    for page in pages:
        content = "\n".join(map(_drawn, page))
        links = " ".join(_annotation(text) for text in page if text.link)
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents {len(objects) + 2} 0 R"
            f" /Resources << /Font << /F0 3 0 R /F1 4 0 R >> >> /Annots [{links}] >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, written in enumerate(objects, start=1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{written}\nendobj\n"
    ending = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R /Info 5 0 R {trailer} >>\nstartxref\n{len(file)}\n%%EOF"
    return f"{file}{table}{ending}\n".encode("ascii")


def _drawn(text):
    matrix = f"{'0 1 -1 0' if text.turned else '1 0 0 1'} {text.x} {842 - text.y}"
    return f"BT /F{text.bold:d} {text.size} Tf {matrix} Tm <{text.text.encode('cp1252').hex()}> Tj ET"


def _annotation(text):
    box = f"{text.x} {840 - text.y} {text.x + text.size * (len(text.text) + 1)} {842 - text.y + text.size}"
    return f"<< /Subtype /Link /Rect [{box}] /A << /S /URI /URI ({text.link}) >> >>"
