"""Macro expansion, within a budget. Included files are expanded where they are asked for."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from sltproof.reader.tex import limits
from sltproof.reader.tex.budget import Budget, Runaway
from sltproof.reader.tex.conditionals import CONDITIONALS, take_branch
from sltproof.reader.tex.definitions import DEFINERS, Macro, Unfinished, moved
from sltproof.reader.tex.files import Project, Refused, read_text
from sltproof.reader.tex.packages import PACKAGES
from sltproof.reader.tex.tokens import Cursor, Token, mark_stray_braces, text_of, tokenize

_STYLES = {
    "\\usepackage": ".sty",
    "\\RequirePackage": ".sty",
    "\\documentclass": ".cls",
    "\\LoadClass": ".cls",
}
_INPUTS = ("\\input", "\\include", "\\subfile", "\\import", "\\subimport")
# An environment defined in terms of one of these is only another name for it.
_DISPLAY = re.compile(
    r"equation|align|array|gather|multline|matrix|cases|split|displaymath|\\\[|\$"
)
_NESTED_RUN = 20  # what starting one costs, in tokens
_COPIED_PER_TOKEN = 20  # how many tokens can be passed on for the cost of a new one
_FEW_CALLS = 5
_BARE_DISPLAYS = [
    f"\\{end}{name}{star}"
    for name in ("equation", "align", "gather", "multline", "eqnarray")
    for end in ("", "end")
    for star in ("", "*")
]


class Expander:
    def __init__(self, project: Project, macros: dict[str, Macro] | None = None) -> None:
        self.project = project
        self.macros = dict(_standard_macros() if macros is None else macros)
        self.titles: dict[str, str] = {}  # of theorem-like environments
        self.refusals: dict[Token, None] = {}  # of files, in order
        self._including: dict[str, tuple[str, ...]] = {}
        self._styles: set[str] = set()
        self.budget = Budget(project)

    def expand(self, tokens: Sequence[Token]) -> list[Token]:
        return _Run(self, tokens).finish()

    def tokens_of(self, name: str, text: str) -> list[Token]:
        return mark_stray_braces(tokenize(self.project.add(name, text) + " ", name))

    def included(self, name: str, suffix: str, use: Token) -> list[Token]:
        """The tokens of the file that `use` asks for, or one that says why it is refused."""
        try:
            path = self.project.find(name, suffix, use.file)
            if path is None:
                if suffix == ".tex":
                    raise Refused(f"cannot find the file {name}")
                return []
            real = os.path.realpath(path)
            chain = (*self._including.get(use.file, ()), os.path.realpath(use.file))
            if real in chain:
                raise Refused(f"{name} includes itself")
            self._including[str(path)] = chain
            return self.tokens_of(str(path), read_text(path))
        except (Refused, OSError) as refusal:
            cause = f"{name}: {refusal.strerror}" if isinstance(refusal, OSError) else str(refusal)
            lost = use.becomes("lost", cause)
            self.refusals[lost] = None
            return [lost]

    def style(self, name: str, suffix: str, use: Token) -> list[Token]:
        if name + suffix in self._styles:
            return []
        self._styles.add(name + suffix)
        found = self.included(name, suffix, use)
        if all(token in self.refusals for token in found):
            return tokenize(PACKAGES.get(name, ""), name + suffix)
        return found


@cache
def _standard_macros() -> dict[str, Macro]:
    expander = Expander(Project(None), {})
    expander.expand(tokenize(PACKAGES["latex"], ""))
    return expander.macros


@dataclass
class _Use:
    """A command that was typed, while its expansion is being read."""

    token: Token
    name: str  # in the table of macros
    floor: int  # the tokens ahead, above this many, come of it
    written: int
    groups: int
    is_first: bool  # an argument that is copied brings the same use several times
    calls: int = 0


class _Run:
    """One pass over a list of tokens."""

    def __init__(self, expander: Expander, tokens: Sequence[Token], depth: int = 0) -> None:
        self.expander, self.macros, self.depth = expander, expander.macros, depth
        self.cursor = Cursor(tokens)
        self.output: list[Token] = []
        self.uses: list[_Use] = []  # each lies in an argument of the one before
        self.groups: list[dict[str, Macro | None]] = []  # what each open group has overwritten
        self.is_global = False
        self.actions: dict[str, Callable[[Token], None]] = {
            **dict.fromkeys(DEFINERS, self.define),
            **dict.fromkeys(CONDITIONALS, lambda use: take_branch(use, self.cursor, self.macros)),
            **dict.fromkeys(_STYLES, self.load_style),
            **dict.fromkeys(_INPUTS, self.include),
            **dict.fromkeys(("\\begin", "\\end"), self.environment),
            **dict.fromkeys(("\\newtheorem", "\\newmdtheoremenv"), self.theorem),
            **dict.fromkeys(_BARE_DISPLAYS, self.bare_display),
            "\\let": self.alias,
            "\\foreach": self.for_each,
            "\\global": self.make_global,
            "\\csname": self.build_name,
            "\\expandafter": self.expand_after,
            "\\endinput": self.end_input,
            "\\begingroup": lambda use: self.groups.append({}),
            "\\endgroup": lambda use: self.close_group(),
        }

    def finish(self) -> list[Token]:
        ahead, uses = self.cursor.ahead, self.uses
        while ahead:
            while uses and len(ahead) <= uses[-1].floor:
                uses.pop()
            token = ahead.pop()
            if token.kind == "command":
                self.command(token)
                continue
            if token.text == "{":
                self.groups.append({})
            elif token.text == "}":
                self.close_group()
            self.output.append(token)
        return self.output

    def command(self, token: Token) -> None:
        try:
            self.perform(token)
        except Runaway:
            self.abandon(token)
        except Unfinished as wanted:
            self.unfinished(token, str(wanted))

    def meaning(self, name: str) -> str:
        macro = self.macros.get(name)
        return macro.body[0].text if macro and macro.is_alias else name

    def perform(self, token: Token) -> None:
        macro = self.macros.get(token.text)
        if macro is not None and not macro.is_alias:
            return self.call(macro, token.text, token)
        if macro is not None:
            token = token.becomes(macro.body[0].kind, macro.body[0].text)
        return self.actions.get(token.text, self.output.append)(token)

    def call(self, macro: Macro, name: str, use: Token) -> None:
        ahead, budget = self.cursor.ahead, self.expander.budget
        before = len(ahead)
        arguments = macro.arguments(self.cursor, use)
        if not self.uses or not self.uses[-1].token.is_at(use):
            marks = len(ahead), len(self.output), len(self.groups)
            self.uses.append(_Use(use, name, *marks, is_first=not budget.cost(use)))
        current = self.uses[-1]
        current.floor, current.calls = min(current.floor, len(ahead)), current.calls + 1
        added = max(macro.length(arguments) - (before - len(ahead)), 0)
        copied = len(macro.body) + sum(map(len, arguments))
        budget.charge(use, 1 + added + copied // _COPIED_PER_TOKEN)
        self.cursor.push(macro.applied(arguments, use))

    def abandon(self, token: Token) -> None:
        """Put the cause in place of all that has come of a use."""
        at = next((at for at, use in enumerate(self.uses) if use.token.is_at(token)), None)
        first = token if at is None else self.uses[at].token
        lost = first.becomes("lost", f"{first.text} expands without end, or past the limit")
        if at is not None:
            use, floor = self.uses[at], min(use.floor for use in self.uses[at:])
            is_deep = sum(each.calls for each in self.uses[at:]) > _FEW_CALLS
            del self.cursor.ahead[floor:], self.output[use.written :], self.uses[at:]
            while len(self.groups) > use.groups:
                self.close_group()
            # Its later uses would spend the budget too, unless only an argument was too large.
            culprit = self.macros.get(use.name)
            if culprit and use.is_first and (is_deep or not culprit.parameters):
                self.macros[use.name] = Macro([lost], culprit.parameters)
        self.output.append(lost)

    def unfinished(self, token: Token, wanted: str) -> None:
        error = token.becomes(
            "error", f"{token.text} is not followed by its {wanted.strip() or 'space'}"
        )
        self.output.append(error)
        if token.text in self.macros:  # or each use would search the rest of the document
            self.macros[token.text] = Macro([error])

    def set(self, name: str, macro: Macro) -> None:
        if self.groups and not self.is_global:
            self.groups[-1].setdefault(name, self.macros.get(name))
        self.macros[name] = macro

    def close_group(self) -> None:
        for name, earlier in (self.groups.pop() if self.groups else {}).items():
            if earlier is None:
                self.macros.pop(name, None)
            else:
                self.macros[name] = earlier

    def make_global(self, use: Token) -> None:
        self.is_global = True

    def define(self, use: Token) -> None:
        self.is_global |= use.text in ("\\gdef", "\\xdef")
        self.cursor.take("*")
        for name, macro in DEFINERS[use.text](self.cursor):
            if use.text in ("\\edef", "\\xdef"):
                macro = macro._replace(body=self.nested(macro.body, use))
            if use.text != "\\providecommand" or name not in self.macros:
                self.set(name, macro)
        self.is_global = False

    def alias(self, use: Token) -> None:
        name, _, target = self.cursor.name(), self.cursor.take("="), self.cursor.argument()
        if target:
            self.set(name, self.macros.get(target[0].text, Macro(target[:1], is_alias=True)))
        self.is_global = False

    def nested(self, tokens: Sequence[Token], use: Token) -> list[Token]:
        budget = self.expander.budget
        if self.depth >= limits.NESTING:
            budget.refuse(use)
        budget.charge(use, _NESTED_RUN)
        expanded = _Run(self.expander, tokens, self.depth + 1).finish()
        budget.charge(use, 0)  # if it ran away in there, it did so here too
        return expanded

    def build_name(self, use: Token) -> None:
        if not self.cursor.is_near("\\endcsname"):
            raise Unfinished("\\endcsname")
        name = text_of(self.nested(self.cursor.until("\\endcsname"), use))
        self.cursor.push([use.becomes("command", "\\" + name)])

    def expand_after(self, use: Token) -> None:
        held = []
        while len(self.cursor.ahead) > 1:
            held.append(self.cursor.next())
            if self.meaning(self.cursor.peek()) != "\\expandafter":
                break
            self.cursor.argument()
        following = self.cursor.peek()
        if following and (following in ("\\csname", "\\else", "\\fi") or following in self.macros):
            self.cursor.skip_spaces()
            self.command(self.cursor.next())
        self.cursor.push(held)

    def theorem(self, use: Token) -> None:
        self.cursor.take("*")
        self.cursor.option()
        name, _, title = self.cursor.name(), self.cursor.option(), self.cursor.argument()
        self.cursor.option()
        self.expander.titles[name] = "".join(t.text for t in title if t.kind != "command")

    def environment(self, use: Token) -> None:
        name = self.cursor.name()
        opening = self.macros.get(f"begin {name}")
        macro = self.macros.get(f"{use.text[1:]} {name}")
        if use.text == "\\begin":
            self.groups.append({})
        elif name != "document":
            self.close_group()
        if macro and opening and _DISPLAY.search(text_of(opening.body)):
            return self.call(macro, f"{use.text[1:]} {name}", use)
        self.output += [use, *moved(tokenize(f"{{{name}}}", ""), use)]
        if macro and macro.parameters:
            # What a theorem-like environment is given is its title, not its text.
            title = [t for tokens in macro.arguments(self.cursor, use) for t in tokens]
            self.cursor.push([use.becomes("char", "["), *title, use.becomes("char", "]")])
        return None

    def bare_display(self, use: Token) -> None:
        """`\\align` and `\\endalign` are what `\\begin{align}` and `\\end{align}` call."""
        name = use.text[1:].removeprefix("end")
        command = "\\end" if use.text.startswith("\\end") else "\\begin"
        self.output += moved(tokenize(f"{command}{{{name}}}", ""), use)

    def for_each(self, use: Token) -> None:
        """Preambles loop over letters to define `\\cA` and the like."""
        variable = self.cursor.name()
        if not (self.cursor.take("i") and self.cursor.take("n")):
            return
        values, body = self.cursor.name().replace(" ", ""), self.cursor.argument()
        if run := re.fullmatch(r"([A-Za-z]),(?:.,)?\.\.\.,([A-Za-z])", values):
            values = ",".join(map(chr, range(ord(run[1]), ord(run[2]) + 1)))
        for value in (
            values.split(",")[: limits.PARTS]
            if any(t.text in ("\\xdef", "\\gdef") for t in body)
            else ()
        ):
            letters = moved(tokenize(value, ""), use)
            uses = sum(each.text == variable for each in body)
            self.expander.budget.charge(use, (len(body) + uses * len(letters)) // _COPIED_PER_TOKEN)
            self.nested(
                [t for each in body for t in (letters if each.text == variable else [each])], use
            )

    def load_style(self, use: Token) -> None:
        self.cursor.option()
        for name in self.cursor.name().split(","):
            self.nested(self.expander.style(name.strip(), _STYLES[use.text], use), use)

    def include(self, use: Token) -> None:
        if self.cursor.peek() == "{":
            folder = self.cursor.name() if use.text.endswith("import") else ""
            name = os.path.join(folder, text_of(self.nested(self.cursor.argument(), use)))
        else:
            name = text_of(self.nested(self.cursor.until(" ", "\n\n"), use))
        self.cursor.push(self.expander.included(name.strip('"'), ".tex", use))

    def end_input(self, use: Token) -> None:
        while self.cursor and self.cursor.ahead[-1].file == use.file:
            self.cursor.next()
