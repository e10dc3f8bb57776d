"""The two systems of Dunn's comparison: a planner with a neural realiser, and templates."""
