"""The rules of Doubt Chess: the referee, notation, options and views."""
