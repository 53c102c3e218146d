#if version_dependent
# Overtune follows scikit-learn 1.9. With an older version, such as Colab's 1.6, the scores of
# $version_dependent can differ. For the same digits: pip install scikit-learn==1.9.1

#end
#if classes
import warnings
# scikit-learn 1.6 passes an old option to SciPy, which does no harm.
warnings.filterwarnings("ignore", "scipy.optimize: The `disp`")
#end
#if failures
import warnings
# Some candidates cannot be fitted or scored. Their score is NaN, so they cannot win.
warnings.filterwarnings("ignore", r"\s*(\d+ fits failed|Scoring failed|One or more of the t)")
#end
#if small_class
# A class is so small that some folds have none of its rows.
warnings.filterwarnings("ignore", "The least populated class|The number of unique classes")
#end
#if absent_class
# Balanced accuracy is the mean over the classes that a fold has.
warnings.filterwarnings("ignore", "y_pred contains classes not in y_true|A single label")
#end
#if sparse_column
import warnings
# A column has so few values that some folds have none, and leave it out.
warnings.filterwarnings("ignore", "Skipping features without any observed values")
#end
#if keep
import warnings
# A column that is constant in a fold has no F score, and is the last to be kept.
warnings.filterwarnings("ignore", module="sklearn.feature_selection")
#end
