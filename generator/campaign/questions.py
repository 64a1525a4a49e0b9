"""Where a list can be read in two ways, the build stops and asks."""

import tomli_w

from ..core.errors import Answer, Problem

_HOW_TO_ANSWER = "Add one of these lines at the top of campaign.toml."


def column_line(key: str, heading: str, meaning: str) -> str:
    """The line for campaign.toml that says what a column holds."""
    return f"{key}.{tomli_w.dumps({heading: meaning}).strip()}"


def question(problem: Problem, *answers: Answer) -> Problem:
    """`problem` has the place, and says what is in doubt."""
    lines = [f"  If {answer.reading}:  {answer.line}" for answer in answers]
    return problem.with_cure("\n".join([_HOW_TO_ANSWER, *lines]))._replace(answers=answers)
