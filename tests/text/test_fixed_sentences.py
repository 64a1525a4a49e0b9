"""Sentences with no figure in them, which no calculation can check, stand by the right tables."""

import playaid
import pytest
from helpers import HALF_MARGIN, rule


def said(reference):
    tables = playaid.tables(reference)
    return " ".join(text for table in tables for text in (table.aside, *table.paragraphs))


@pytest.mark.parametrize(
    ("reference", "sentence"),
    [
        ("strength-dice", "Weapon + STR, at most"),
        ("strength-dice", "STR: the score from which the limit starts to bite."),
        ("strength-dice", "The means ignore the limit on damage."),
        ("reaction-roll/results", "Chances are with no modifier."),
        ("reaction-roll/results", "2d6 + modifier"),
        ("margin-wounds/grid", "+ adds to normal damage"),
        ("natural-tricks", "* Several attacks a round: a plain miss instead."),
        (
            "degrees-of-success",
            "For any roll not under Natural rolls, read the chart at roll − need.",
        ),
    ],
)
def test_a_rule_says(reference, sentence):
    assert sentence in said(reference)


def test_a_roll_with_no_modifier_names_none():
    bands = '[{total = "..6", name = "No"}, {total = "7..", name = "Yes"}]'
    file = rule(f'kind = "roll"\ntitle = "Luck"\nroll = "2d6"\nband = {bands}')
    assert "modifier" not in said(file)


def test_a_comparison_explains_its_columns():
    table = playaid.compare(["classic-attack"], bonus=0, damage="d6", show=["any-damage"])
    assert "Hurts is the chance of any damage, hit or miss." in " ".join(table.paragraphs)


@pytest.mark.parametrize(
    ("read", "sentence"),
    [("margin", "Then read the chart at roll − need."), ("natural", "read the hit or miss table.")],
)
def test_how_to_go_on_from_the_roll_needed(read, sentence):
    assert sentence in said(rule(f'read = "{read}"\n{HALF_MARGIN}'))
