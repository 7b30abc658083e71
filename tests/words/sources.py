"""Finds where the C and the pages' scripts spell the codes of daemon/words."""

import collections
import pathlib
import re

ROOT = pathlib.Path(__file__).resolve().parents[2]
PAGES = ROOT / "daemon/web/page"

STRING = r'"(?:[^"\\\n]|\\.)*"'
OPAQUE = STRING + r"|'(?:[^'\\\n]|\\.){1,4}'|`[^`]*`"
TOKEN = re.compile(OPAQUE + r"|[(\[{}\]),]")

# `names` are the arguments that it passes, or None where the source does not show them.
Use = collections.namedtuple("Use", "place code names")


def read(*patterns):
    """Each file's text by its path, with its comments blanked."""
    def blank(found):
        return found[0] if found[1] else "\n" * found[0].count("\n")
    tokens = re.compile(rf"({OPAQUE})|/\*.*?\*/|//[^\n]*", re.S)
    return {path.relative_to(ROOT): tokens.sub(blank, path.read_text("utf-8"))
            for pattern in patterns for path in sorted(ROOT.glob(pattern))}


def literals(texts):
    return {word for text in texts for word in re.findall(r'"([\w.%-]+)"', text)}


def split_at_commas(text, start):
    """The parts of the list whose opening bracket is just before `start`."""
    parts, depth = [], 0
    for token in TOKEN.finditer(text, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth < 0 or (depth == 0 and token[0] == ","):
            parts.append(text[start:token.start()].strip())
            start = token.end()
        if depth < 0:
            break
    return parts


def calls(files, names):
    """(place, name, arguments) of each call."""
    pattern = re.compile(rf"(?<![\w.])(?<!define )({'|'.join(names)})\(")
    for path, text in files.items():
        for call in pattern.finditer(text):
            line = text.count("\n", 0, call.start()) + 1
            yield f"{path}:{line}", call[1], split_at_commas(text, call.end())


def choices(expression):
    """The literals that an expression such as `a ? "x" : "y"` may come to."""
    return re.findall(r'(?:^|[?:])\s*"([^"]+)"(?=\s*(?:$|:))', re.sub("`[^`]*`", "``", expression))


def sentence_macros(files):
    """For each macro that ends in a code and its arguments, how many parameters come first."""
    defined = [found for text in files.values() for found in re.findall(
        r"#define (\w+)\(([^)]*)\.\.\.\)(.*)", text.replace("\\\n", " "))]
    macros = {"CODE_AND_ARGUMENTS": 0}
    while more := {name: first.count(",") for name, first, body in defined if name not in macros
                   and any(re.search(rf"\b{known}\(.*__VA_ARGS__", body) for known in macros)}:
        macros.update(more)
    return macros


def passed_in_c(arguments):
    names = [re.match(r'ARG_\w+\(\s*"(\w+)"', argument) for argument in arguments]
    return {name[1] for name in names} if all(names) else None


def uses_in_c(files):
    macros = sentence_macros(files)
    for place, macro, arguments in calls(files, macros):
        code, *rest = arguments[macros[macro]:] or [""]
        names = passed_in_c(rest)
        if names is not None and "wrap" in macro:
            names.add("cause")
        yield from (Use(place, each, names) for each in choices(code))
    for place, _, (_, code) in calls(files, ["ARG_CODE"]):
        yield from (Use(place, each, set()) for each in choices(code))
    for path, text in files.items():
        for table in re.findall(r"char \*const \w*codes\[\w*\] = \{(.*?)\};", text, re.S):
            yield from (Use(str(path), each, None) for each in literals([table]))


def passed_in_script(argument):
    if not argument.startswith("{") or "..." in argument:
        return None
    return {member.split(":")[0] for member in split_at_commas(argument, 1)}


def uses_in_scripts(files):
    for place, _, (key, *rest) in calls(files, ["t"]):
        names = passed_in_script(rest[0]) if rest else set()
        yield from (Use(place, each, names) for each in choices(key))


def templates(texts):
    """The fixed parts of each script's `a.${b}.c`, and of each "a-%s" of the C."""
    for text in texts:
        for body in re.findall(r"(?=`((?:[\w.-]|\$\{[^}`]*\})+)`)", text):
            yield tuple(re.split(r"\$\{[^}]*\}", body))
        for body in re.findall(r'"([a-z][\w.-]*[.-]%s[\w.%-]*)"', text):
            yield tuple(body.split("%s"))


def can_spell(code, words, forms):
    """Whether the code is one of the words, or a template whose holes can be spelled."""
    def fits(text, parts):
        if len(parts) == 1 or not text.startswith(parts[0]):
            return text == parts[0] and len(parts) == 1
        rest = text[len(parts[0]):]
        return any(fits(rest[end:], parts[1:]) and can_spell(rest[:end], words, forms)
                   for end in range(1, len(rest) + 1))
    return code in words or any(
        any(parts) and code.endswith(parts[-1]) and fits(code, parts) for parts in forms)
