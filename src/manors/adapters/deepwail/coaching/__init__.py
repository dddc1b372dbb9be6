"""The coach at a table: its queues of work, and its advice and reviews as the pages get them."""
