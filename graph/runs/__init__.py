"""The data model of a run, its store and its exports."""
