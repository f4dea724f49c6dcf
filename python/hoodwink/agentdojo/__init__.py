"""The worker that drives an installed `agentdojo` package for the hoodwink binary."""
