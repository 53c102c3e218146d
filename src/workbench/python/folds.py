#if even_groups
from collections.abc import Iterator
from sklearn.model_selection import GroupKFold, PredefinedSplit
class GroupFolds(GroupKFold):
    """GroupKFold, with the same folds in every version of scikit-learn."""

    def split(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> Iterator:
        _, group_of_row, sizes = np.unique(groups, return_inverse=True, return_counts=True)
        fold_sizes, fold_of_group = np.zeros(self.n_splits), np.zeros(len(sizes))
        # The largest group goes first, and each goes to the smallest fold.
        for group in np.argsort(sizes, kind="stable")[::-1]:
            fold_of_group[group] = fold = fold_sizes.argmin()
            fold_sizes[fold] += sizes[group]
        return PredefinedSplit(fold_of_group[group_of_row]).split()
#end
#if stratified_groups
from collections.abc import Iterator
from sklearn.model_selection import StratifiedGroupKFold
class StratifiedGroupFolds(StratifiedGroupKFold):
    """Shuffled StratifiedGroupKFold, with the same folds in every version of scikit-learn."""

    def split(self, X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> Iterator:
        names, group_of_row = np.unique(groups, return_inverse=True)
        new_numbers = np.random.RandomState(self.random_state).permutation(len(names)).argsort()
        return StratifiedGroupKFold(self.n_splits).split(X, y, new_numbers[group_of_row])
#end
