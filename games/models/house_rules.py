"""How house rules are stored, and what players call them."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.rules import Ruleset, ruleset_of


class HouseRule(models.TextChoices):
    DUEL = "duel", _("Duel")
    THORNS = "thorns", _("Thorns")

    @property
    def lesson(self) -> str:
        """All that someone who knows the usual game needs to be told."""
        lessons = {
            HouseRule.DUEL: _("One against one."),
            HouseRule.THORNS: _("Tricks 3, 6 and 9 cost points. A loss goes to the lowest card."),
        }
        return str(lessons[self])


class WithHouseRules(models.Model):
    # No choices and no column a rule, so that a new rule needs no migration.
    house_rules = models.CharField(max_length=100, blank=True, help_text="Names, between spaces.")

    class Meta:
        abstract = True

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(*self.house_rules.split())

    @property
    def named_house_rules(self) -> tuple[HouseRule, ...]:
        return tuple(map(HouseRule, self.ruleset.house_rules))
