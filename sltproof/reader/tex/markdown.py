"""Markdown with dollar signs, as the tokens of the LaTeX that says the same."""

from __future__ import annotations

import errno
import html
import json
import re

from sltproof.reader.tex.definitions import moved
from sltproof.reader.tex.tokens import Token, mark_stray_braces, swallowing, tokenize

_PIECE = re.compile(
    r"""(?P<hidden>\A---\n.*?\n---$|^[ ]*(?P<fence>`{3,}+(?![^`\n]*`)|~{3,}+)(?!\{?math)
            .*?(?:^[ ]*(?P=fence)|(?P<open_fence>\Z))
        |`[^`\n]+`|!\[[^\]\n]{0,500}\]\([^)\n]{0,500}\)|\]\([^)\n]{0,500}\)
        |\[(?=[^\]\n]{0,200}\]\()|</?[a-zA-Z][^<>\n$]{0,500}>|^[ ]*(?:>[ ]?)+|^[-*_=]{3,}[ ]*$)
    |(?P<comment><!--(?P<remark>.*?)(?:-->|(?P<open_comment>\Z)))
    |^[ ]*```\{?math\}?(?P<fenced>.*?)(?:```|\Z)
    |(?P<math>\$\$(?:[^$]|\$(?!\$)){1,20000}+\$\$|\$(?:[^$\n\\]|\\.|\n(?!\n)){1,2000}+\$
        |\\\[(?:(?!(?<!\\)\\\[).){1,5000}?\\\]|\\\((?:(?!\\\().){1,2000}?\\\)
        |\\begin\{(?P<name>[a-z]+\*?)\}(?:(?!\\begin\{(?P=name)\}|\n\n).){0,20000}?\\end\{(?P=name)\})
    |^(?P<heading>\#{1,6})[ ]
    |(?P<item>^[ ]*(?:[-*+]|\d{1,3}[.)])[ ])
    |(?P<bold>\*\*|__)
    |(?P<space>[ \t]*\n\s*\n|\n|[^\S\n]+)
    |(?P<letters>[a-zA-Z0-9]+)
    |\\?(?P<char>.)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_SECTIONS = ("section", "subsection", "subsubsection", "paragraph", "paragraph", "paragraph")
_ENTITY = re.compile("&(?:lt|gt|amp);")
_ESCAPED = "{}$"
_MATHJAX_MACRO = re.compile(
    r"""["']?(\w+)["']?\s*:\s*\[?\s*(["'])((?:\\.|(?!\2)[^\\\n])*)\2\s*(?:,\s*(\d)\s*\])?"""
)


def markdown_tokens(text: str, file: str) -> list[Token]:
    tokens: list[Token] = []
    line, line_start = 1, 0
    open_groups = {"heading": False, "bold": False}
    for match in _PIECE.finditer(text):
        kind, piece = match.lastgroup or "", match.group()
        here = Token("char", piece, file, line, match.start() - line_start + 1, len(piece))
        latex = ""
        if kind == "letters":
            tokens += tokenize(piece, file, line, here.column)
        elif match["open_fence"] is not None or match["open_comment"] is not None:
            opener = match["fence"] or "<!--"
            tokens.append(here._replace(kind="lost", text=swallowing(opener), width=len(opener)))
        elif kind == "char" and match[kind] not in _ESCAPED:
            tokens += [] if piece in "*_" else [here.becomes("char", match[kind])]
        elif kind == "char":
            latex = "\\" + match[kind]
        elif kind == "math":
            line_end = text.find("\n", match.end(), match.end() + 200)
            before = text[max(line_start, match.start() - 200) : match.start()]
            beside = before + text[match.end() : line_end if line_end > 0 else match.end() + 200]
            tokens += _formula(
                piece, here, any(map(str.isalpha, beside)), before.lstrip().startswith(">")
            )
        elif kind == "fenced":
            tokens += _formula(f"$${match[kind]}$$", here, is_inline=False)
        elif kind == "comment":
            tokens += tokenize("%   " + match["remark"].replace("\n", " "), file, line, here.column)
        elif kind == "heading":
            latex, open_groups[kind] = f"\\{_SECTIONS[len(match[kind]) - 1]}{{", True
        elif kind == "bold":
            latex = "}" if open_groups[kind] else "\\textbf{"
            open_groups[kind] = not open_groups[kind]
        elif kind == "item":
            latex = "\\item{}"
        elif kind == "space":
            if "\n" in piece and (open_groups["heading"] or piece.count("\n") > 1):
                latex = "}" * sum(open_groups.values()) + "\n\n"
                open_groups = dict.fromkeys(open_groups, False)
            else:
                latex = " "
        tokens += moved(tokenize(latex, file), here) if latex else []
        if "\n" in piece:
            line += piece.count("\n")
            line_start = match.start() + piece.rindex("\n") + 1
    closing = tokenize("}" * sum(open_groups.values()), file, line)
    return tokens + closing


def _formula(text: str, here: Token, is_inline: bool, is_quoted: bool = False) -> list[Token]:
    """One dialect doubles the dollars of inline mathematics, and escapes `_`, `*` and `\\{`."""
    # Each is replaced by as many characters, so that all else keeps its place.
    text = _ENTITY.sub(lambda found: html.unescape(found[0]).ljust(len(found[0])), text)
    text = re.sub(r"^\$`(.*)`\$$", r"$ \1 $", text, flags=re.DOTALL)
    if is_quoted:
        text = re.sub(r"(?m)(?<=\n)[ ]*>", lambda found: " " * len(found[0]), text)
    tokens = tokenize(text, here.file, here.line, here.column)
    if is_inline and text.startswith("$$") and "\n" not in text:
        tokens = tokens[1:-1]
    kept: list[Token] = []
    for token in tokens:
        if token.text in ("\\_", "\\*"):
            kept.append(token.becomes("char", token.text[1]))
        elif (
            token.text in ("{", "}") and kept and kept[-1].text == "\\\\" and "\\begin" not in text
        ):
            kept[-1] = kept[-1].becomes("command", "\\" + token.text)
        elif token.kind != "par":
            kept.append(token)
    return mark_stray_braces(kept)


def without_pictures(text: str) -> str:
    """A picture that was pasted in is written out where it stands."""
    return re.sub(r"(?<=;base64,)[A-Za-z0-9+/=]+", "", text)


def notebook_text(text: str, file: str) -> str:
    """The Markdown and `%%latex` cells of a notebook, with a blank line between them."""
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]]
        shown = (cell for kind, cell in cells if kind == "markdown" or cell.startswith("%%latex"))
        joined = "\n\n".join(cell.removeprefix("%%latex") for cell in shown)
        return joined.encode(errors="replace").decode()  # JSON can spell half a character
    except (ValueError, KeyError, TypeError, RecursionError):
        raise OSError(errno.EINVAL, "not a Jupyter notebook", file) from None


def mathjax_macros(text: str) -> str:
    """The definitions in the `macros:` table of a MathJax configuration, as LaTeX."""
    table = re.split(r"(?i)macros\s*:\s*\{", text, maxsplit=1)[1:]
    return "\n".join(
        f"\\newcommand\\{name}[{count or 0}]{{{body}}}".replace("\\\\", "\\")
        for name, _, body, count in _MATHJAX_MACRO.findall("".join(table))
    )
