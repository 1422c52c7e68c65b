"""A scene on the screen, to look at and to build by hand. It knows no game and no tab."""
