"""The parts of hoodwink that must be Python."""
