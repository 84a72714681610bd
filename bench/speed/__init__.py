"""What play costs, against the targets in docs/performance.md."""
