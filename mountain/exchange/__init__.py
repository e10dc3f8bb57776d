"""Exchanging phrase-based models with Moses."""
