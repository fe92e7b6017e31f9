"""The formats of reference managers, indexes and catalogues, each as flat records with the same headings."""
