"""Read a saved JSON plan, trusting none of it."""

from tileprint.readers.plans.plan_file import is_json, parse_plan, plan_from
from tileprint.readers.plans.saved import SavedPlan

__all__ = ["SavedPlan", "is_json", "parse_plan", "plan_from"]
