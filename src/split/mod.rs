//! Ways to cut rows into training and test sets, as scikit-learn cuts them.
