"""The words that say what a sentence is doing."""

from __future__ import annotations

from collections.abc import Sequence

from sltproof.reader.formulas.syntax import spell
from sltproof.reader.prose.grammar import lexicon
from sltproof.reader.prose.grammar.patterns import Action
from sltproof.reader.prose.grammar.rules import (
    add,
    always,
    is_inline,
    is_shown,
    lookaround,
    rule,
    table,
    terminal,
)
from sltproof.reader.prose.meaning import (
    Derived,
    Has,
    Math,
    Move,
    Phrase,
    Unit,
    gives_a_value,
    said,
    saying,
)
from sltproof.reader.prose.qualifiers import is_equation
from sltproof.reader.prose.sentences import is_a_range
from sltproof.reader.prose.words import LINKS, vocabulary

WE = "[we|you|one] [can|may|now|first|next|then|therefore|thus|must]"
_STEP = "inequality|equality|equation|step|line|transition|identity|bound|estimate|relation"
_RESULT = "inequality|lemma|theorem|rule|property|identity|formula|definition|corollary|proposition"
_OPENINGS = vocabulary(", so then hence thus therefore now and that")
_WRITING = vocabulary("write~ denote~ stand")
_GIVENS = vocabulary("assumption hypothesis convention construction")

CUES = {
    "let": (
        f"{WE} (let~|fix|fixing|consider|considering|pick|picking)",
        f"{WE} draw|sample|select|introduce|use",
        f"{WE} (take|taking|choose|choosing / plug~|substitute~ [in])",
        f"{WE} (start~|begin~ with|from|at / work~ with / be given|handed|dealt / run "
        "/ receive|observe|flip|toss)",
        f"{WE} (grab / throw|toss in / bring in / look at / deal with / be interested in "
        "/ get hold of)",
        f"{WE} give|assign [to] each|every <anything> <math>?",
        "let there be [given] / we be given|handed|dealt / we have at disposal|hand",
        "<agent> [only|then] "
        "(pick|choose|draw|select|output|produce|return|receive|play|generate|emit|yield)",
        "starting|started|beginning from|at <bare_name_follows>",
        "<agent> (start|begin with|from / run for / spit out / use|maintain|keep)",
        "(setting|setup|notation|given|data|definition / set up) :",
        "for rest|remainder of this problem|exercise|section|proof|part|question|note",
        "throughout / in what follow / from now on / henceforth / in both|all part",
    ),
    "assume": (
        f"{WE} (assume|suppose|assumed|require~|demand|insist|imagine) "
        "[for now|moment / temporarily|first] [that]",
        f"{WE} ask (that / <subject_follows>)",
        "[we] [now|first|next] say [for now|moment / temporarily|first] [that]",
        "(make|be sure / see to it / pretend / insist / bear|keep in mind) [that]",
        "all|only [thing] we (know|need|ask|assume|require) [about <math> / about it|them] be that",
        "it be assumed|supposed|given|required|stipulated|understood [that] / we be told [that]",
        "(assumption|hypothesis|condition) (: / be [:] [that])",
        f"{WE} use|keep same <noun> [as before|above] [,] [but] with",
        "it remain to treat|consider|handle [case] [where|when|that]",
        "in first|second|third|other|remaining [case|possibility] [,] <range_follows>",
        "under assumption|condition|hypothesis that",
        f"(wlog / without loss of generality) [,] [{WE} assume|suppose|take|let] [that]",
        "we adopt|use|follow [usual|standard] convention [that] / by convention",
    ),
    "define": (
        f"{WE} (define|defining|put|putting|write|writing|denote|denoting|abbreviate) [by|as]",
        f"{WE} initialize|update|tune",
        f"{WE} set / {WE} estimate <math> by|with|using <statement_follows>",
        "<agent> [therefore|then] set|define|put|compute|update|iterate",
        "be updated|initialized (as|by|via|to / according to) [rule]",
        "(be defined|denoted as|by / be defined to be / be defined as follow)",
    ),
    "every": (
        "[and] for all|every|each|any|whichever|whatever",
        "and all|every|any",
        "(uniformly|simultaneously) (over|in|for) [all|every]",
        "given any",
        "every|any|each <bound_then_display>",
    ),
    "waived": (
        "we do not assume|require|need|suppose [that] / it be not assumed|required that",
        "<start> (be it true / do it follow|hold) that",
        "(one|we|you might|could / it be tempting to) think|hope|guess|expect|believe|write [that]",
    ),
    "vaguely": (
        "with high|overwhelming|constant|large|good|positive probability",
        "to first|second|leading order / roughly / ignoring|neglecting <anything> <anything>*",
        "up to (constant|log|logarithmic / lower|higher order) [factor|term]",
        "in probability|expectation|distribution / on average "
        "/ asymptotically|eventually|approximately",
        "[at least / exactly] one of following [two|three] [case|statement|alternative|inequality] "
        "[must] (hold / occur / be true)",
    ),
    "for": (
        "for",
        "<start> given",
        "(in|at [each|every] round|step|iteration / at [each|every] time) <bare_name_follows>",
        "after <count_follows>",
    ),
    "if": (
        "assuming|supposing [that] / <start> at <number_is_given>",
        "if|when|whenever|provided|providing [that]",
        "as|so long as / as soon as / subject to",
        "in [special|particular] case [that|where|when] / on condition that",
    ),
    "some": ("for some", "there exist [some]"),
    "there": ("there be",),
    "where": ("where|here", "with", "in which"),
    "since": (
        "since|because|as [we have]",
        "(using|noting|recalling|observing / we use~ / by|from|using fact) that",
        "(owing|due|thanks) to fact that / by construction",
        f"[here|where] [in <ordinal> {_STEP}] [,] (we [have] use~ / <ordinal> {_STEP} use) "
        "[fact|choice|assumption] [that] <statement_follows>",
    ),
    "so": (
        "so|hence|thus|therefore|consequently|whence|accordingly|then|clearly|obviously|trivially",
        "(it|this|which) (follow|mean|imply|show|give|yield|prove) [that]",
        "as result|consequence / in particular|conclusion|summary / in other word / altogether",
        f"{WE} (note|notice|observe|conclude|deduce|see|find|check|verify) that",
        "it be (easy to see|check|verify|show / clear|obvious|immediate / "
        "[then] seen|shown|found|obtained|concluded|deduced|verified) that",
        "we [instead|then|now|thus|therefore] (get~|obtain~|find|conclude|deduce "
        "/ arrive at / end up with / be getting) [that]",
        "(give|giving|yield~|imply~|show~|become~ / lead~|reduce~|simplify~ to "
        "/ to get|obtain) [us] [that]",
        "we|one can|may [now|then|therefore|thus] (say [that] / write that)",
        "[and] (we / let) look at <display_follows>",
        "which|this be equivalent to / we would [then] have|get|obtain [that]",
        "and (end up with / arrive at) / result~ in / leave~ [us] with",
        "in which case / equivalently / meaning that",
    ),
    "have": (
        "(we|one) [then|now|do] have [got] [following] [that]",
        "every|any|each algorithm|learner|player|strategy|method have|suffer|satisfy|incur",
        "it hold [true] [that] / following [inequality|bound|identity] hold / it be true that",
    ),
    "recall": (
        f"{WE} (recall|remember|know) [from class|lecture] [that]",
        "it be [well] known that / by assumption|hypothesis",
        "(from|in) class|lecture [,] [we know|saw|proved|showed] [that]",
        f"[we use|recall|quote] [following] <anything>* ({_RESULT} / fact|bound|result) "
        "(from / proved|shown|seen in) class|lecture|note [without proof]",
    ),
    "goal": (
        "[we] (want|need|have|wish|aim|like|be going / would like) to show|prove|establish [that]",
        "(goal|aim|plan|task) be to show|prove|establish [that]",
        "we claim|prove [that] / (claim|goal|aim|conjecture) : / wts|rtp [:] [that] "
        "/ to show|prove [that] / it remain to show|prove [that]",
        "we argue|show|prove by contradiction that",
        "it (suffice / be enough|sufficient) to show|prove|check [that]",
    ),
    "want": (
        "we (want|need|wish) [that] / we would like",
        "it (suffice / be enough|sufficient) (that / to take|choose|have|pick|set)",
        "[we] (setting|solve|equate|equating / in order for / to ensure|guarantee|make|have) "
        "[that]",
    ),
    "means": ("meaning / ie / that be [to say] / namely / (that|this) say / in sense that",),
    "induction": (
        "induction|inductive hypothesis|assumption (be / :) [that]",
        f"{WE} assume|suppose [,] (inductively / by|for induction "
        "/ as induction|inductive hypothesis) [,] [that]",
    ),
    "absurd": (
        "[assume|suppose] [,] (for [sake of] / towards|toward / by [way of] "
        "/ seeking) contradiction"
        " [,] [assume|suppose] [that]",
        "assume|suppose [,] (to|on) contrary [,] [that]",
        "assume|suppose (not|otherwise|contrary / [that] this|claim (be false / fail))",
        "(be this|it / if this|it be) false",
    ),
    "concluded": (
        "[this|which] complete|conclude|finish|close|end induction|proof [step]",
        "as desired|required|claimed|wanted / qed / we be done / which be what we wanted|needed",
    ),
    "event": ("on|under this|that [good|same] event / when this [event] happen|hold|occur",),
    "events": (
        "on|under (intersection of this|both|two [two] / both [of] [this]) [good] event",
        "when|if both [event] hold|happen|occur",
    ),
    "otherwise": (
        "otherwise|else / in other|remaining|opposite case / if not / if this|that|it fail",
    ),
    "which_case": ("in first|second|third|former|latter|last case",),
    "same_case": ("in this|that case / at this|that point / if so",),
    "anyway": ("in both|either|all|any|each|every case / either way",),
    "universal": ("up to universal|absolute|numerical [multiplicative] constant|factor [factor]",),
    "equivalent": ("following [<term>] [<anything>] be [all] equivalent",),
    "as_before": (
        "(under|with|keeping|using) same|previous|this assumption|hypothesis|condition|setting "
        "[as before|above / (as in / of|from) [previous] part]",
        "in same setting",
    ),
    "generally": ("in general [case] / (returning|back / we return) to general case",),
    "reason": (
        f"[by|using|applying|from|via] <anything>* {_RESULT} [reference]",
        f"[where] [in] <ordinal> {_STEP} (hold / follow / be / use~ / come) [from|by|due to]",
        "[where] we [have] used / putting <anything>* [and <anything>*] together",
        "<start> by <method> <title_word>* ,",
        "by definition|linearity|independence|convexity|symmetry|induction",
    ),
    "that": (
        "so large|small that",
        "[be] such that / satisfy~|obey~ [following] / with property that / for which",
    ),
    "and": (
        "and|but|while|plus / together|along with / as well as",
        "be multiplied|scaled|perturbed|paired|combined by|with",
    ),
    ",": (", / :",),
    "": (
        "now|next|first|second|instead|here / in addition / of course / as usual|before|above",
        f"{WE} (assume|need|make|use) [following] <numeral> "
        "thing|assumption|condition|fact|property|hypothesis <pause>",
        "<after_equation> [which] count|measure|record|track|collect <idle_word>* <pause>",
        "too <pause> / be [then|now] made|added|combined <pause>",
        "take~ log|logarithm|expectation|root|derivative [of|on both side] <pause>",
        "in this setting / (under|with) this choice|notation|convention",
        "with this|that [value] [in hand|place|mind] ,",
        "fix|pick|choose|take [any|one] such <math>",
        "(use|keep|with) same <noun> [as before|above]",
        "for this / for simplicity|brevity|convenience|short|now / as follow / following",
        "almost surely / surely / with probability <one> / as application|example",
        "this (hold / be true|valid) <condition_follows>",
        "for (<previous> / bound|this|it) to be <bound>",
        "hold [true] / be true|valid|satisfied / that",
    ),
    "each_round": ("in|at|for every|each|all round|step|iteration <no_name_follows>",),
}


def _cue(kind: str) -> Action:
    return lambda *matched: Move(kind, "agent" if "agent" in matched else None)


def _carrying(kind: str, which: int = 0) -> Action:
    return lambda *values: Move(kind, values[which])


def _bound_then_display(units: Sequence[Unit], at: int) -> bool:
    """As in `every h ∈ H satisfies`, where a display follows."""
    pairs = zip(units[at:], units[at + 1 :], strict=False)
    verb = next((word for word, shown in pairs if is_shown(shown)), None)
    return verb is not None and verb.stem in ("satisfy", "obey", "have")


def _is_after_display(units: Sequence[Unit], at: int) -> bool:
    """Whether what starts here goes with the display before it, since no other follows."""
    before = [unit for unit in units[max(at - 2, 0) : at] if unit.stem != ","]
    return any(map(is_shown, before[-1:])) and not any(map(is_shown, units[at:]))


for _kind, _patterns in CUES.items():
    table("move", dict.fromkeys(_patterns, _cue(_kind)), 1)
table("move", dict.fromkeys(lexicon.SETTLED, _cue("")))
terminal("method", lambda unit: unit.stem not in _GIVENS and unit.stem.isalpha() or None)
terminal("title_word", lambda unit: unit.stem not in ("", ",", "we", "that") or None)
lookaround(
    "apart_from_display", lambda units, at: not any(map(is_shown, units[max(at - 2, 0) : at]))
)
lookaround("after_display", _is_after_display)
lookaround("range_follows", lambda units, at: any(map(is_a_range, units[at : at + 1])))
lookaround("start", lambda _, at: at == 0)
lookaround("opening", lambda units, at: at == 0 or units[at - 1].stem in _OPENINGS)
lookaround(
    "lead_in",
    lambda units, at: any(u.stem in (",", ":", "we") or is_shown(u) for u in units[at : at + 1]),
)
lookaround("writing", lambda units, at: any(u.stem in _WRITING for u in units[:at]))
lookaround("bound_then_display", _bound_then_display)
lookaround("display_follows", lambda units, at: any(map(is_shown, units[at : at + 1])))
lookaround("bare_name_follows", lambda units, at: any(map(is_inline, units[at : at + 1])))
lookaround(
    "statement_follows",
    lambda units, at: any(u.math and u.math.relations for u in units[at : at + 1]),
)
lookaround("equation_follows", lambda units, at: any(map(gives_a_value, units[at : at + 1])))
lookaround("after_equation", lambda units, at: at > 0 and is_equation(units[at - 1].math))
lookaround("subject_follows", lambda units, at: any(map(is_inline, units[at : at + 2])))
lookaround("condition_follows", lambda units, at: any(u.stem in LINKS for u in units[at : at + 1]))
lookaround("count_follows", lambda units, at: any(unit.plural for unit in units[at + 1 : at + 2]))
add("agent", "algorithm|learner|player|model|adversary|nature|method|adaboost|it", always("agent"))
add(
    "agent",
    "student|user|opponent|solver|procedure|optimizer|forecaster|agent|sgd|hedge|perceptron",
    always("agent"),
)
add("agent", "each [one]")
add(
    "move",
    "<after_display> (if|when|once|provided we choose|take|set|pick|put|let "
    "/ [by|upon|after|on] choosing|taking) [<label> to be] <equation_follows>",
    always(Move("where", "choice")),
)
add("ordinal", "[first|second|third|fourth|fifth|last|final|penultimate|previous|this] [to last]")
add("move", "<clause> / <compound>", _carrying("clause"), 1)
add("move", "<display>", lambda math: Move("clause", saying(math)), 1)

# Chances, and other cues that carry a value.


@rule("move", "with probability <term>", -1)
def _exactly(chance: Math) -> Move | None:
    """`with probability 1 − δ` means at least that, as does `with probability 0.99`."""
    written = spell(chance.node)
    is_high = written == "1" or written.startswith(("0.9", "1-")) and written not in ("1-p", "1-q")
    return None if is_high else Move("exactly", chance)


@rule("move", "setting|set|equating|equate <value> [equal] to <value>")
def _equating(left: Math | Derived, right: Math | Derived) -> Move | None:
    clause = Has((Phrase((), said("value", left)),), said("verb eq", right))
    return Move("equating", clause) if isinstance(left, Derived) else None


_AT_LEAST = (
    "at least / no|not less|smaller than / greater|more|larger than [or equal to] / exceeding"
)
_EXTREME = "sufficiently large|small / large|small enough"
_CLAIM = (
    "[induction|inductive] "
    "it|this|hypothesis|claim|statement|result|bound|inequality|lemma|theorem|formula|identity"
)
_TRIVIAL = "(be trivial|clear|obvious|immediate|vacuous / hold trivially / be trivially true)"
_DONE = "there be nothing to prove|show|do / we be done"
add("chance", f"[[of] ({_AT_LEAST})] <amount> [or more|greater|higher|better]")
add("yields", "draw|pick|choose|need|output|produce|return|generate|emit|yield|give / spit out")
add("standard", "[standard|usual] (euclidean norm / [euclidean] inner|dot|scalar product)")
add("standard", "indicator [function] [of condition|event] / natural logarithm / expectation")
add("standard", "[shannon] entropy [in nats] / probability / variance / cardinality")
table(
    "move",
    {
        "(with / on event of|with) probability <chance> [over <anything> [of <phrase>]]": _carrying(
            "likely"
        ),
        "with confidence <chance>": _carrying("likely"),
        "except with probability [at most] <term>": _carrying("unlikely"),
        "with probability (at most / no more than) <term>": _carrying("rarely"),
        "[we] [use|proceed|argue|prove|show|claim] [it|this] [by] induction on|over <math> "
        "[that]": _carrying("inducting"),
        "<opening> on (event <term> / <event_name>) <lead_in>": _carrying("on", 1),
        "(on|under event that|where) <closed> <lead_in>": _carrying("on"),
        "([we] assume|suppose [from now on] [that] / if|when|whenever) [event] <term> "
        "hold|occur|happen": _carrying("on"),
        "this (hold / be true) for all|every|any such <names>": _carrying("discharged"),
        "since|as|because <names> be arbitrary": _carrying("discharged"),
        "endow|equip <math> with <standard> [<notation>]": _carrying("space"),
        "[here] [we write|use] <notation> (be|denote~|for / stand~ for) <standard>": _cue(""),
        "supremum|infimum|maximum|minimum|sup [below|above|here] (be [taken] / run|range) "
        "over [all] <statement>": _cue(""),
        "<naming>": _carrying("naming"),
    },
)
table(
    "move",
    {
        f"for [all] ({_EXTREME} / large|small) [value of] <math>": _cue("vaguely"),
        f"(for [all] / when|if|provided [that]) <math> [be] ({_EXTREME})": _cue("vaguely"),
        f"<apart_from_display> {_CLAIM} (hold / be true|valid) for [some] <math>": _carrying(
            "supposed", -1
        ),
        "<start> ([now|first|next] show|prove|verify|deduce / we show) [that]": _cue("goal"),
        "as|when|for <tending>": _cue("vaguely"),
        f"<anything>* {_RESULT} [now|then] (say|state|assert|read / tell us) [that]": _cue("so"),
        "this (be enough|sufficient / suffice) to make|ensure|guarantee|give [that]": _cue("so"),
        f"case [where|when] <statement> {_TRIVIAL}": _carrying("trivial"),
        f"if|when|for <statement> [,] [then] ({_CLAIM} {_TRIVIAL} / {_DONE})": _carrying("trivial"),
        f"({_CLAIM} {_TRIVIAL} / {_DONE}) if|when|for <statement>": _carrying("trivial"),
    },
    -1,
)


def _lp_norm(_sign: Math, name: Math, *_space: Math) -> Move:
    return Move("norm", Math(name.node.children[1]))


_SAYS = "(be|have|denote~|mean~|for / stand~ for)"
_BASE = "[taken] [to|in] base <numeral>"
_ANY_NORM = "[some|any] [arbitrary|general|fixed] norm"
add("logarithm", "[all] logarithm|log / [let / we write|use] <log_sign>", always("log"))
table(
    "move",
    {
        f"<logarithm> {_SAYS} [logarithm|log] {_BASE} [logarithm|log]": _carrying("log_base", -1),
        f"[let / we write|use] <norm_sign> {_SAYS} <lp> [-] norm [on <term>]": _lp_norm,
        f"[let / we write|use] <norm_sign> {_SAYS} {_ANY_NORM} [on <term>]": _cue("norm"),
        f"fix|consider {_ANY_NORM} <norm_sign> [on <term>]": _cue("norm"),
    },
    -1,
)
add("move", f"(<agent> / {WE}) <yields> <counted> <no_name_follows>", _carrying("unnamed", -2), 1)
