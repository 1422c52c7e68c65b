"""What a variable or a function may be called. A dice bag needs this, and none of the rest."""

# A name with digits starts with two letters, and a lone d, w or t is the dice operator.
NAME = r"[^\W\d]{2}\w*|(?![dwtDWT])[^\W\d]"
