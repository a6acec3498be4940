<!doctype html>
<html lang="de-AT"><meta charset="utf-8"><title>Impressum :: Musikverein Hinterflunkern</title>
<div class="navbar"><a href="/">Aktuelles</a> <a href="/impressum.php">Impressum</a></div>
<h2>Impressum und Offenlegung gemäß § 25 MedienG</h2>
<p><b>Medieninhaber und Herausgeber:</b><br>Musikverein Hinterflunkern<br>Tubagasse 5/2<br>A-4999 Hinterflunkern<br>Österreich
<p>ZVR-Zahl: 123456789
<table>
<tr><th>Obfrau<td>Mag. Maria Musterhuber
<tr><th>Kassier<td>Franz Beispielberger
<tr><th>Telefon<td>+43 (0)1 999 00 00
<tr><th>E-Mail<td>obfrau&#64;mv-hinterflunkern<span style="display:none">.nospam</span>.example
</table>
<p>Vereinsbehörde: Bezirkshauptmannschaft Vorderflunkern
<p>Fotos: Studio Blendwerk, Linsenweg 8, 4998 Vorderflunkern
<p class="footer">Musikverein Hinterflunkern – seit 1921
</p></html>
