"""What developers run on the checkout. Nothing here is shipped."""
