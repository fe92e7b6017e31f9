"""Results as tables, files and reports."""
