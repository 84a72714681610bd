"""The front door: the inbox, the ways to start a match, and each feature's card."""
