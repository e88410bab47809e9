"""`make bench`: the real process against two baselines. docs/performance.md has the method."""
