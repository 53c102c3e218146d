"""Cross-validation done wrong and done right, beside the score on fresh rows."""

import numpy as np
from sklearn import model_selection as ms
from sklearn.utils.parallel import Parallel, delayed
# recipe

repetitions = ...
seed = ...
# To use a cluster, run this under joblib.parallel_config(backend="dask").
scores = np.array(Parallel(n_jobs=-1)(delayed(attempt)(seed + r) for r in range(repetitions)))

summary = [{}]
for name, values in zip(["wrong", "right", "truth"], scores.T):
    values = values[np.isfinite(values)]
    summary[0] |= {name: float(values.mean()), f"{name}-se": float(values.std(ddof=1) / np.sqrt(len(values)))}
print(*summary)
