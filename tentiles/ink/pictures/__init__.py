"""Any picture as flat regions by colour. docs/maintainers/marks.md describes the steps."""
