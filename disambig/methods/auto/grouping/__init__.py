"""From the pairs' ratings to entities."""
