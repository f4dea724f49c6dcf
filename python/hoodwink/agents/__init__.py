"""Runs the user's Python agent, in a worker process, with an episode's tools in place of its own."""
