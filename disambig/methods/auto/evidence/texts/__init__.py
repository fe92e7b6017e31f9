"""The evidence of running text: pages, news, mail and snippets."""
