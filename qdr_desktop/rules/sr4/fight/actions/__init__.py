"""The kinds of action, each in a file of its own. `registry` lists them."""
