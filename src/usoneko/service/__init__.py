"""All that a page or a program can ask for, whatever the host. `dispatch.Service` is the way in.

A feature is a module here whose functions are declared as in `core.operations`. It needs no registering.
"""
