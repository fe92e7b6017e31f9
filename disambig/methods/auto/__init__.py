"""The default method: gather evidence, judge pairs, group."""
