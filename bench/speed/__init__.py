"""What play costs, against its targets. docs/performance.md has the figures."""
