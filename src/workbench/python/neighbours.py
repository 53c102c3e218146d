#if neighbours
from sklearn.neighbors import KNeighbors$kind
class NearestNeighbours(KNeighbors$kind):
    """Of rows that are equally near, takes the earlier ones. scikit-learn may take any."""

    def kneighbors(self, X: np.ndarray, return_distance: bool = True) -> tuple:
        k = asked = self.n_neighbors
        while True:  # Look further, until no row that ties with the k-th is missing.
            distances, rows = super().kneighbors(X, asked)
            fraction, exponent = np.frexp(distances**self.p)
            rounded = np.ldexp(np.round(fraction * 2**33), exponent)  # About ten digits.
            if asked == self.n_samples_fit_ or (rounded[:, -1] > rounded[:, k - 1]).all():
                break
            asked = min(2 * asked, self.n_samples_fit_)
        nearest = np.lexsort((rows, rounded))[:, :k]
        distances, rows = [np.take_along_axis(own, nearest, 1) for own in (distances, rows)]
        return (distances, rows) if return_distance else rows
#if classes

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return super().predict_proba(X).round(10)  # So that equal votes are exactly equal.

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
#end
#end
