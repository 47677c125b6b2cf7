"""Every rule, in the order that they run. Of two findings on the same words, the first stands."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from . import (
    cause_absent,
    citation_absent,
    condition_dropped,
    field_contradicted,
    field_unknown,
    high_risk,
    identifier_absent,
    invented_law,
    item_absent,
    limit_misjudged,
    name_absent,
    negation_flip,
    not_yet_happened,
    obligation_absent,
    obligation_shift,
    opposite_meaning,
    qualifier_dropped,
    qualifier_flipped,
    quote_absent,
    scope_widened,
    value_absent,
    wrong_arithmetic,
    wrong_binding,
    wrong_direction,
    wrong_growth,
    wrong_hours,
    wrong_marker,
    wrong_party,
    wrong_period,
    wrong_section,
    wrong_start,
    wrong_unit,
    wrong_value,
)
from .rule import Rule

_IN_ORDER = (
    wrong_hours,
    wrong_value,
    wrong_binding,
    wrong_unit,
    wrong_arithmetic,
    value_absent,
    wrong_period,
    wrong_start,
    wrong_growth,
    qualifier_flipped,
    qualifier_dropped,
    obligation_shift,
    wrong_direction,
    limit_misjudged,
    field_contradicted,
    field_unknown,
    negation_flip,
    opposite_meaning,
    wrong_party,
    scope_widened,
    not_yet_happened,
    condition_dropped,
    invented_law,
    wrong_section,
    citation_absent,
    wrong_marker,
    quote_absent,
    identifier_absent,
    name_absent,
    obligation_absent,
    item_absent,
    cause_absent,
    high_risk,
)
RULES: Mapping[str, Rule] = MappingProxyType(
    {module.RULE.code: module.RULE for module in _IN_ORDER}
)
