from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline
def pipeline_for(model: BaseEstimator) -> Pipeline:
    """Every step learns from the training rows alone, so nothing leaks from the test rows."""
#if quantities
from sklearn.impute import SimpleImputer
    fill = SimpleImputer()  # A missing number becomes the mean of its column.
#end
#if categories
from sklearn.preprocessing import OneHotEncoder
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
#end
#if boosting
    is_boosting = isinstance(model, HistGradientBoosting$kind)
#end
    return Pipeline([
#if not categories
        ("fill", fill),
#else
#if not quantities
        ("encode", one_hot),
#else
from sklearn.compose import make_column_transformer
        ("columns", make_column_transformer((fill, quantities), (one_hot, categories))),
#end
#end
#if scale
from sklearn.preprocessing import StandardScaler
        ("scale", $boosting{"passthrough" if is_boosting else }StandardScaler()),
#end
#if keep
from sklearn.feature_selection import SelectKBest, $f_test
        ("select", SelectKBest($f_test, k=$keep)),
#end
#if bins
        ("bin", Bins() if is_boosting else "passthrough"),
#end
        ("model", model),
    ])
