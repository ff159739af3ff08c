"""What every reader cuts its input into, and how those pieces become a Doc."""
