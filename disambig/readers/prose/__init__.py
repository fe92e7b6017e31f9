"""Files of running text: pages, PDF, office documents and mail."""
