"""The default realiser: phrases learned under the internal language, true whatever the weights."""
