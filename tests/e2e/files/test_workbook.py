"""An .xlsx workbook as a roster: named by a file, or chosen on the page."""
import base64
import io
import re
import struct
import subprocess
import zipfile
from xml.sax.saxutils import escape

import harness
from daemon_case import DaemonCase

KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STYLES = ('<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy"/>'
          '<numFmt numFmtId="165" formatCode="[Red]0&quot; days&quot;"/></numFmts>'
          '<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>'
          '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>'
          '</styleSheet>')
PEOPLE = [["Họ và tên", "Elo", "CLB"], ["Nguyễn, An", 1850, "Huế"], ['"Ba" Lê', None, "A & B"]]


def links(targets):
    return "<Relationships>" + "".join(
        f'<Relationship Id="{target}" Type="{KINDS}/{kind}" Target="{target}"/>'
        for target, kind in targets.items()) + "</Relationships>"


def cell(place, value):
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'


def sheet(rows):
    return "<worksheet><sheetData>" + "".join(
        f'<row r="{number}">'
        + "".join(cell(f"{chr(65 + i)}{number}", value) for i, value in enumerate(row)) + "</row>"
        for number, row in enumerate(rows, 1)) + "</sheetData></worksheet>"


def workbook(sheets, texts="", hidden=()):
    listed = "".join(f'<sheet name="{name}" state="{"hidden" if name in hidden else "visible"}"'
                     f' r:id="sheets/{i}.xml"/>' for i, name in enumerate(sheets))
    parts = {f"xl/sheets/{i}.xml": text for i, text in enumerate(sheets.values())}
    parts["xl/_rels/workbook.xml.rels"] = links({
        **{path[3:]: "worksheet" for path in parts},
        "/xl/texts.xml": "sharedStrings", "styles.xml": "styles"})
    parts.update({"_rels/.rels": links({"xl/workbook.xml": "officeDocument"}),
                  "xl/workbook.xml": f"<workbook><sheets>{listed}</sheets></workbook>",
                  "xl/texts.xml": f"<sst>{texts}</sst>", "xl/styles.xml": STYLES})
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in parts.items():
            archive.writestr(path, text)
    return content.getvalue()


class InAFile(harness.Case):
    def check(self, content, status=0):
        self.write("people.xlsx", content)
        self.write("cup.ini", "format = round-robin\nroster = people.xlsx\n")
        return self.gomokud("check", "cup.ini", status=status)

    def people(self, content):
        sections = self.check(content).stdout.split("[human ")[1:]
        details = re.compile(r"^(?:rating|club) = (?!none)(.+)", re.MULTILINE)
        return [(text.partition("]")[0], *details.findall(text)) for text in sections]

    def test_it_reads_as_the_same_csv_does(self):
        text = 'Họ và tên,Elo,CLB\n"Nguyễn, An",1850,Huế\n"""Ba"" Lê",,A & B\n'
        self.assertEqual(self.check(workbook({"a": sheet(PEOPLE)})).stdout,
                         self.check(text.encode()).stdout)
        self.assertEqual(self.people(workbook({"a": sheet([["Lê, An"], ["Lê, Ba"]])})),
                         [("Lê, An",), ("Lê, Ba",)])

    def test_cells_are_read_as_they_are_shown(self):
        texts = ("<si><t>Name</t></si><si><t>Rating</t></si><si><t>Club</t></si>"
                 "<si><r><t>Lê </t></r><r><t>An_x000D_\nHai</t></r><rPh><t>sound</t></rPh></si>")
        content = workbook({"a": """<x:worksheet xmlns:x="x"><x:sheetData>
            <x:row r="2"><x:c t="s"><x:v>0</x:v></x:c><x:c t="s"><x:v>1</x:v></x:c>
                <x:c t="s"><x:v>2</x:v></x:c></x:row>
            <x:row><x:c t="s"><x:v>3</x:v></x:c><x:c s="2"><x:v>1849.9999999999998</x:v></x:c>
                <x:c s="1"><x:v>46032</x:v></x:c></x:row>
            <x:row hidden="1"><x:c t="str"><x:f>Z1</x:f><x:v>Ba</x:v></x:c>
                <x:c t="e"><x:v>#N/A</x:v></x:c></x:row>
            <x:row><x:c t="str"><x:v>Chi</x:v></x:c><x:c><x:f>1+1</x:f><x:v/></x:c></x:row>
            </x:sheetData><x:mergeCell ref="C3:C4"/></x:worksheet>"""}, texts)
        self.assertEqual(self.people(content),
                         [("Lê An Hai", "1850", "2026-01-10"), ("Ba", "2026-01-10"), ("Chi",)])
        self.assertRegex(self.check(content).stderr, "1 hidden row.*\n.*1 formula has no")

    def test_the_sheet_of_people_is_found_and_named(self):
        done = self.check(workbook({"Old": sheet([["Name"], ["X"], ["Y"]]), "Empty": sheet([]),
                                    "Cover": sheet([["Welcome"]]), "Entries": sheet(PEOPLE)},
                                   hidden=["Old"]))
        self.assertIn("[human Nguyễn, An]", done.stdout)
        self.assertIn('the sheet "Entries" is read, and not "Empty", "Cover"', done.stderr)

    def test_a_fault_has_its_row(self):
        content = workbook({"a": sheet([[], *PEOPLE, [], ["Chi", "strong"]])})
        self.assertRegex(self.check(content, status=2).stderr, r'people\.xlsx:6: .*"strong"')

    def test_what_cannot_be_read_is_told_why(self):
        size = 33 << 20
        bomb = workbook({"a": " " * size})
        repeated = "<a><row>" + '<c t="s"><v>0</v></c>' * 100 + "</row></a>"
        for content, cause in [
                (bomb, "limit of 32 MiB"),
                (bomb.replace(struct.pack("<I", size), struct.pack("<I", 9)), "32 MiB|damaged"),
                (workbook({"a": repeated}, f"<si><t>{'x' * 100000}</t></si>"), "limit of 4 MiB"),
                (workbook({"a": '<!DOCTYPE a [<!ENTITY e "x">]>' + sheet(PEOPLE)}), "damaged"),
                (workbook({"a": "<a>" * 100 + "</a>" * 100}), "damaged"),
                (workbook({"a": repeated}), "damaged"),
                (workbook({"a": sheet(PEOPLE)})[:-200], "cut short"),
                (workbook({f"s{i}": sheet([]) for i in range(257)}), "256 sheets"),
                (workbook({"a": sheet([])}), "is empty"), (workbook({}), "not an .xlsx"),
                (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls .* password")]:
            with self.subTest(cause):
                self.assertRegex(self.check(content, status=2).stderr, f"people.xlsx: .*({cause})")

    def test_an_engines_keeper_does_not_load_libarchive(self):
        libraries = subprocess.check_output(["ldd", harness.GOMOKUD], encoding="utf-8")
        self.assertIn("libexpat", libraries)
        self.assertNotIn("libarchive", libraries)

    def test_swiss_managers_headings(self):
        text = "No.\tName\tFED\tRtgI\tClub/City\n1\tAsh\tVIE\t1500\tNorth\n2\tBirch\tVIE\t2100\tS\n"
        self.assertEqual(self.people(text), [("Ash", "1500", "North"), ("Birch", "2100", "S")])
        for headings in "RtgN;RtgI", "EloNat;EloInt":
            self.assertEqual(self.people(f"Name;{headings}\nAsh;1400;1500\nBirch;1300;0\n"),
                             [("Ash", "1500"), ("Birch", "1300")])
        self.assertEqual(self.people("Name;RtgI;Rtg\nAsh;1400;1500\nBirch;1300;0\n"),
                         [("Ash", "1500"), ("Birch",)])


class OnThePage(DaemonCase):
    def test_a_chosen_file_becomes_a_pasted_list(self):
        daemon = self.serve()
        organiser = daemon.organiser()

        def read(content, token=organiser, **more):
            return daemon.request("POST", "/api/commands", token, {
                "command": "read-roster", "data": base64.b64encode(content).decode(), **more})

        content = workbook({"Entries": sheet(PEOPLE), "Fees": sheet([[5]])})
        answer = daemon.command("read-roster", data=base64.b64encode(content).decode())
        self.assertEqual(answer["notes"], ['the sheet "Entries" is read, and not "Fees"'])
        daemon.command("create", name="cup", people=answer["people"])
        self.assertEqual(self.query("SELECT name, rating, club FROM entry"),
                         [("Nguyễn, An", 1850, "Huế"), ('"Ba" Lê', None, "A & B")])
        self.assertEqual(read(content, token=None).status, 401)
        self.assertEqual([read(bad).status for bad in
                          (content[:99], b"L\xea", b"x" * 600_000, b"\n" * 2_200_000)], [400] * 4)
        self.assertEqual(daemon.command("read-roster", data=base64.b64encode(b"L\xea\r\n").decode(),
                                        encoding="Windows-1258")["people"], "Lê\n")


if __name__ == "__main__":
    harness.main()
