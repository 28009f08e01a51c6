"""Fields that several features use, and the form for a table's rules."""

from .fields import Choice, NameField, cleaned, optional_number, switch, titled
from .rule_values import rules_query
from .rules import AnyRulesForm, MatchForm, RulesForm, names_rules, rules_in_link

__all__ = [
    "AnyRulesForm",
    "Choice",
    "MatchForm",
    "NameField",
    "RulesForm",
    "cleaned",
    "names_rules",
    "optional_number",
    "rules_in_link",
    "rules_query",
    "switch",
    "titled",
]
