"""A set of rules, and a kind of deal, by name: as keys and JSON records hold them."""

from scorpion.model.rankings import Contest
from scorpion.rules.variants import RULE_SETS, Rules


def rules_name(rules: Rules) -> str:
    return f"{rules.variant.name}.{rules.reserve}.{rules.completed_runs}"


def deal_name(contest: Contest) -> str:
    """`winnable`, or with a level `winnable-easy`."""
    return f"{contest.deal}-{contest.difficulty}" if contest.difficulty else contest.deal


RULES_BY_NAME = {rules_name(rules): rules for rules in RULE_SETS}
