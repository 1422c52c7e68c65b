"""What tests share. The checks of the installers use `stand_in` too, so this file imports nothing."""
