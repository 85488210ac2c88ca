"""What turns passages and figures into cited claims."""
