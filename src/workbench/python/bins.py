#if bins
from sklearn.base import BaseEstimator, TransformerMixin
class Bins(TransformerMixin, BaseEstimator):
    """Boosting cuts a column into at most 255 ranges. This cuts it as scikit-learn 1.9 does."""

    def fit(self, X: np.ndarray, y: object = None) -> "Bins":
        self.edges_ = {}
        for at, column in enumerate(X.T):
            if len(np.unique(column)) > 255:
                percents = np.linspace(0, 100, 256)[1:-1]
                edges = np.percentile(column, percents, method="averaged_inverted_cdf")
                ranges_with_rows = np.unique(edges.searchsorted(column))
                self.edges_[at] = edges[ranges_with_rows[:-1]]
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        X = X.copy()
        for at, edges in self.edges_.items():
            X[:, at] = edges.searchsorted(X[:, at])
        return X
#end
