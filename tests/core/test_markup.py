import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playaid.core.markup import escaped, lines_of, marked, plain, tidied


def styling(source):
    """Bold is written in <>, and italic in {}."""

    def shown(span):
        text = f"{{{span.text}}}" if span.italic else span.text
        return f"<{text}>" if span.bold else text

    return "|".join("".join(map(shown, line.snippets)) for line in lines_of(marked(source)))


@pytest.mark.parametrize(
    ("source", "right"),
    [
        ("**Blind.** −4", "<Blind.> −4"),
        ("roll *twice*, or _once_", "roll {twice}, or {once}"),
        ("***both***", "<{both}>"),
        ("**a *b* c**", "<a ><{b}>< c>"),
        ("**6+3***", "<6+3>*"),
        ("(**d6**)", "(<d6>)"),
        ("**one<br>two**<BR/>three\nfour", "<one>|<two>|three|four"),
        (r"\*not\* \[ ] \<br> \\", "*not* [ ] <br> \\"),
        ("* Only *here*", "* Only {here}"),
        ("[ ] [ ]×3 [ ]x2 [ ]×0 [ ] xp", "☐ ☐☐☐ ☐☐ – ☐ xp"),
    ],
)
def test_markup(source, right):
    assert styling(source) == right


@pytest.mark.parametrize(
    "typed",
    [
        *("6+3*", "D*", "D* or T*", "4**/5**", "2*3*4", "2 * 3 * 4", "a_b_c", "(*) and (*)"),
        *("Lose next round*", "* Several attacks a round.", "** Two stars", "+ adds to damage"),
        *("- 1", "-1", "-", "<b>x</b>", "&amp;", "[a](http://b.c/_d_/e)", r"C:\maps", "9 [10]"),
        "HP ____ of ___",
    ],
)
def test_what_is_not_markup_stays_as_typed(typed):
    assert marked(typed) is typed


def test_lists_nest_by_their_indents():
    source = "1. Act\n    * move\n        * run\n      or walk\n    * 2 shots\n2) Rest"
    assert plain(source) == "1. Act\n  ◦ move\n    • run\n    or walk\n  ◦ 2 shots\n2) Rest"
    assert plain(tidied("  - an item of its own")) == "  ◦ an item of its own"


def test_a_wrapped_sentence_runs_on_and_other_breaks_stay():
    typed = """    A torch burns for six turns, and lights  thirty
    Feet around the one who holds it up high.
    Short line
    Another

    A long line that introduces the following list
      - one
    """
    assert tidied(typed) == (
        "A torch burns for six turns, and lights thirty Feet around the one who holds it up high.\n"
        "Short line\nAnother\n\nA long line that introduces the following list\n  - one"
    )


MARKS = ["*", "**", "_", "___", "\\", "[ ]", "×2", "<br>", "- ", "+ ", "1. ", "a", " ", "http://"]


@given(st.lists(st.sampled_from(MARKS), max_size=12).map("".join).map(str.strip))
def test_escaped_text_prints_as_it_is(text):
    assert plain(escaped(text)) == text


def test_styling_reaches_another_process():
    assert pickle.loads(pickle.dumps(marked("**a** b"))).lines[0].snippets[0].bold
