"""The usual way to cluster pages by name: cluster_pages.py tfidf|minilm WEB_PAGES."""

import json
import sys
from pathlib import Path

from bs4 import BeautifulSoup
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

kind, root = sys.argv[1], Path(sys.argv[2])
if kind == "minilm":
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
else:
    from sklearn.feature_extraction.text import TfidfVectorizer

for folder in sorted(root.iterdir()):
    texts = [BeautifulSoup(page.read_bytes(), "lxml").get_text(" ") for page in sorted(folder.glob("raw/*/index.html"))]
    if len(texts) < 2:
        continue
    if kind == "minilm":
        vectors = model.encode(texts, normalize_embeddings=True)
        similarity = vectors @ vectors.T
    else:
        vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts)
        similarity = (vectors @ vectors.T).toarray()
    merges = linkage(squareform((1 - similarity).clip(0), checks=False), "average")
    print(json.dumps({folder.name: fcluster(merges, 0.5 if kind == "minilm" else 0.9, "distance").tolist()}))
