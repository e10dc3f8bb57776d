"""Human evaluation: a blind web survey of several systems' texts, and its statistics."""
