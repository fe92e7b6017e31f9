"""Files, downloads, progress, threads and arrays."""
