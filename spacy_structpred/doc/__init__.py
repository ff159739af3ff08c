"""All that is read from a Doc or kept on one."""
