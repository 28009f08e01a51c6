from game.models import RuleSet
from game.shared.forms import AnyRulesForm, NameField


class RuleSetForm(AnyRulesForm):
    name = NameField("Name of these rules", max_length=RuleSet.NAME_LENGTH)
