"""The games' rules, as PDF."""
