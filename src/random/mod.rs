//! NumPy's two generators, draw for draw.
