"""Everything that is particular to Numba: decorators, records and the compile cache."""
