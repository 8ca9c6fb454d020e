"""Everything that is particular to Numba: the decorators, records and the compile cache."""
