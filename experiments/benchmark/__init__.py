"""The parts of experiments/speed.py: the systems, how they are measured, and each section."""
