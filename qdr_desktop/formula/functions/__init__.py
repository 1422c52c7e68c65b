"""The functions of the language. Defining one in a module that `registry` names is all that it takes."""
