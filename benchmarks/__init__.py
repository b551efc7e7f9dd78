"""Every speed target, each side measured in the same run. docs/performance.md gives the method."""
