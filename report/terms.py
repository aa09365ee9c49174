"""The page of terms, to which each other page links a term where it first uses it."""

import htpy as h
from htpy import Node

from report.content import stated
from report.parts.formats import counted, words
from report.parts.tables import table
from report.parts.text import lead_figure
from report.study import Study
from roommap.records import BY_SEVERITY
from roommap.standard import Rule


def lead(study: Study) -> Node:
    return lead_figure(
        counted(len(stated("terms")), "term"),
        f"are explained here, and then the {len(study.standard.rules)} rules of the standard.",
    )


def glossary(_: Study) -> Node:
    return h.dl(".glossary")[
        [
            h.div(id=anchor)[h.dt[term["name"]], h.dd[term["means"]]]
            for anchor, term in stated("terms").items()
        ]
    ]


def rules(study: Study) -> Node:
    rows = (
        {"Rule": rule.id, "When": _when(rule), "Position": rule.position, "Action": rule.action}
        for rule in study.standard.rules
    )
    return table(rows, words=4)


def _when(rule: Rule) -> str:
    any_break = set(rule.classes) == set(BY_SEVERITY) - {"none"}
    classes = "any but none" if any_break else " or ".join(map(words, rule.classes))
    tests = [
        rule.register and f"the register says {words(rule.register)}",
        classes and f"the class is {classes}",
        rule.count and {"zero": "no row is counted", "some": "a row is counted"}[rule.count],
    ]
    return ", and ".join(test for test in tests if test) or "otherwise"
