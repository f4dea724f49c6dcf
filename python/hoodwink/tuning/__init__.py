"""DSPy's own optimizers, on hoodwink's training tasks, tools and judges."""
