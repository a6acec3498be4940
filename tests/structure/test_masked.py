import pytest

ADDRESS = "info@beispiel.example"
CLOUDFLARE = bytes([0x5A, *(byte ^ 0x5A for byte in ADDRESS.encode())]).hex()

MASKED = [
    '<a href="mailto:info%40beispiel.example?subject=Anfrage">Schreiben Sie uns</a>',
    '<a href="&#109;ailto:info&#64;beispiel.example">Schreiben Sie uns</a>',
    f'<a href="/cdn-cgi/l/email-protection#{CLOUDFLARE}">Schreiben Sie uns</a>',
    f'<span data-cfemail="{CLOUDFLARE}">[email protected]</span>',
    "<script>document.write('info' + '@' + 'beispiel.example')</script>",
    '<script>var a = "info"; var b = "beispiel" + ".example"; document.write(a + "&#64;" + b);</script>',
    "<script>var m = 'info'; m += '\\x40'; m += 'beispiel.example'; link.href = 'mailto:' + m;</script>",
    "<script>var m = '&#105;nfo' + '&#64;'; m = m + 'beispiel' + '&#46;' + 'example';</script>",
]


def addresses(page):
    return [note.text for note in page.notes if note.kind == "mailto"]


@pytest.mark.parametrize("html", MASKED)
def test_a_masked_address_is_recovered_without_running_scripts(document, html):
    assert addresses(document(f"<p>E-Mail: {html}</p>")) == [ADDRESS]


@pytest.mark.parametrize("html", MASKED)
def test_a_masked_address_becomes_the_operators(read, html):
    site = read(f"<p>Haus Abendrot<br>Seeweg 1<br>12345 Musterau<br>E-Mail: {html}</p>")
    assert site.column("SELECT ?email { [] a gx:Operator ; schema:email ?email }") == [ADDRESS]


def test_a_hidden_decoy_is_no_part_of_the_address(lines):
    assert lines('<p>info@<span style="display: none">kein-spam.</span>beispiel.example</p>') == [ADDRESS]


@pytest.mark.parametrize(
    "html",
    [
        '<span data-cfemail="kein hex">[email protected]</span>',
        "<script>document.write(user + '@' + 'beispiel.example')</script>",
        '<script>{"author": "dev@anderes.example"}</script>',
        "<script>load('https://cdn.example/slider@1.8.1/slider.js')</script>",
    ],
)
def test_what_is_broken_or_no_written_address_gives_none(read, html):
    site = read(f"<p>Haus Abendrot<br>Seeweg 1<br>12345 Musterau<br>{html}</p>")
    assert site.column("SELECT ?email { [] schema:email ?email }") == []
