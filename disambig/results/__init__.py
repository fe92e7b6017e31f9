"""Makes a run of a method's answer, and hands it on."""
