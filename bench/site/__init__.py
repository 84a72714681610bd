"""The site under test: real processes on loopback, with their data in a temporary folder."""
