"""The loaded wiki: concepts, titles, relatedness and the cache."""
