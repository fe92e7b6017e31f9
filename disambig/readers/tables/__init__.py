"""Files of rows: CSV, workbooks, Parquet, JSON and data frames."""
