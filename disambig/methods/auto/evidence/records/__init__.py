"""The evidence of bibliographic records, and of other rows of fields."""
