from django import template

register = template.Library()

TIER_NAMES = {1: "Stone", 2: "Amber", 3: "Jade", 4: "Ruby", 5: "Diamond"}


@register.filter
def tier_name(tier: int) -> str:
    return TIER_NAMES[tier]
