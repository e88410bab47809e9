"""Every line of SQL. Query functions are synchronous and run inside `Database.read` or `.write`."""
