"""Every change to other people's code. Each says why, and has a test that fails if it moves."""
