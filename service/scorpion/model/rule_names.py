"""A set of rules by name, as keys and JSON records hold them."""

from scorpion.rules.variants import RULE_SETS, Rules


def rules_name(rules: Rules) -> str:
    return f"{rules.variant.name}.{rules.reserve}.{rules.completed_runs}"


RULES_BY_NAME = {rules_name(rules): rules for rules in RULE_SETS}
