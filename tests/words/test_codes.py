"""The files of daemon/words have just the codes that are used, alike in every language."""

import json
import re
import unittest

import sources

C_FILES = sources.read(*(f"{top}/**/*.[ch]" for top in (
    "arbiter", "config", "daemon", "contrib/bench", "contrib/manual")))
C_USES = list(sources.uses_in_c(C_FILES))
# A page's own codes begin with a folder of its scripts, which spell only the rest.
SCRIPTS = {folder.name: sources.read(f"daemon/web/page/{folder.name}/**/*.js")
           for folder in sources.PAGES.iterdir() if folder.is_dir()}
IMPORTS = {folder: {folder, *re.findall(r'from "(?:\.\./)+(\w+)/', "".join(files.values()))}
           & SCRIPTS.keys()
           for folder, files in SCRIPTS.items()}
REWORDED = re.compile(r"\w+\.reworded\.(.+)")


def read_languages():
    """Each language's (code, text) pairs, with any that are repeated."""
    return {path.stem: json.loads(path.read_text("utf-8"), object_pairs_hook=list)
            for path in sorted(sources.ROOT.glob("daemon/words/*.json"))}


PAIRS = read_languages()
ENGLISH = dict(PAIRS["en"])


def forms(text):
    return {"other": text} if isinstance(text, str) else dict(text)


def blanks(text):
    return set(re.findall(r"\{([a-z0-9_]+)\}", " ".join(forms(text).values())))


def needs(text):
    return blanks(text) | ({"count"} if "one" in forms(text) else set())


def faults_of(use, codes):
    texts = [ENGLISH[code] for code in codes if code in ENGLISH]
    if not texts:
        yield f"{use.place}: {use.code} has no text"
    elif use.names is not None and needs(texts[0]) - use.names:
        yield f"{use.place}: {use.code} lacks {sorted(needs(texts[0]) - use.names)}"


class Codes(unittest.TestCase):
    def assert_none(self, faults):
        faults = sorted(set(faults))
        self.assertTrue(not faults, "\n" + "\n".join(faults))

    def test_every_language_has_the_same_codes_and_blanks(self):
        self.assertIn("vi", PAIRS)
        for language, pairs in PAIRS.items():
            own = dict(pairs)
            with self.subTest(language):
                self.assert_none(own.keys() ^ ENGLISH.keys())
                self.assert_none(code for code in own if blanks(own[code]) != blanks(ENGLISH[code]))

    def test_each_code_has_one_well_formed_text(self):
        for language, pairs in PAIRS.items():
            own = dict(pairs)
            with self.subTest(language):
                self.assert_none(code for code, text in pairs if text != own[code])
                self.assert_none(code for code, text in pairs
                                 if forms(text).keys() - {"one"} != {"other"}
                                 or not all(forms(text).values())
                                 or not re.fullmatch(r"[a-z0-9][a-z0-9_.-]*", code))

    def test_the_c_gives_known_codes_all_their_arguments(self):
        self.assertIn("system-error", [use.code for use in C_USES])
        self.assert_none(fault for use in C_USES for fault in faults_of(use, [use.code]))

    def test_the_scripts_give_known_codes_all_their_arguments(self):
        for folder, files in SCRIPTS.items():
            uses = list(sources.uses_in_scripts(files))
            with self.subTest(folder):
                self.assertTrue(uses)
                self.assert_none(fault for use in uses for fault in faults_of(
                    use, [f"{each}.{use.code}" for each in IMPORTS[folder]]))

    def test_no_text_hides_another_on_the_same_page(self):
        keys = [code.split(".", 1) for code in ENGLISH if "." in code]
        self.assert_none(f"{folder}.{key}" for folder, key in keys
                         for other in IMPORTS.get(folder, ())
                         if other != folder and f"{other}.{key}" in ENGLISH)

    def test_a_page_rewords_only_known_codes_with_their_arguments(self):
        faults = []
        for found in filter(None, map(REWORDED.fullmatch, ENGLISH)):
            passed = [use.names for use in C_USES if use.code == found[1] and use.names is not None]
            if found[1] not in ENGLISH or any(needs(ENGLISH[found[0]]) - names
                                              for names in passed or [needs(ENGLISH[found[1]])]):
                faults.append(found[0])
        self.assert_none(faults)

    def test_no_text_is_unused(self):
        texts = [*C_FILES.values(), *sources.read("daemon/report/page/*.js").values()]
        words, templates = sources.literals(texts), set(sources.templates(texts))
        unused = {code for code in ENGLISH if not REWORDED.fullmatch(code)
                  and not sources.can_spell(code, words, templates)}
        for folder in SCRIPTS:
            texts = [text for user in SCRIPTS if folder in IMPORTS[user]
                     for each in IMPORTS[user] for text in SCRIPTS[each].values()]
            own, templates = words | sources.literals(texts), set(sources.templates(texts))
            unused -= {code for code in unused if code.startswith(f"{folder}.")
                       and sources.can_spell(code.split(".", 1)[1], own, templates)}
        self.assert_none(unused)


if __name__ == "__main__":
    unittest.main()
