"""Finds the names in some articles with transformers, and prints the seconds that this took after loading the model."""

import json
import sys
import time

from transformers import pipeline

tagger = pipeline("token-classification", "dslim/distilbert-NER", aggregation_strategy="simple", stride=32)
with open(sys.argv[1], encoding="utf-8") as file:
    texts = [f"{row['title']}\n\n{row['text']}" for row in map(json.loads, file)]
started = time.perf_counter()
names = sum(len(tagger(text)) for text in texts)
print(json.dumps({"seconds": time.perf_counter() - started, "names": names}))
