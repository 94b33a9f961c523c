"""The templates in sql/ as a graph of relations: their headers, their SQL, and the order to run them in."""
