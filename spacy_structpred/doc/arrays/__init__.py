"""Read a Doc as the arrays that tasks take, and write their results back."""
