"""The searches, in Cython's pure Python mode. setup.py joins these modules and compiles them as one.

Every `cfunc` is compiled to run without the GIL, on C integers and arrays alone.
All arithmetic is on whole numbers
that fit their types, so the compiled and the interpreted code give the same answers.
"""
