"""Fits and time for each way to search, and the chance that random search reaches the top share."""

from math import ceil, floor, log

values_per_axis = ...
axes = ...
folds = ...
outer_folds = ...
seconds_per_fit = ...
rows = ...
factor = ...
draws = ...
top = ...

cells = values_per_axis**axes
search = cells * folds + 1  # the last fit trains the winner on all rows
plans = {"grid": search, "holdout": search, "nested": outer_folds * search, "nested-and-final": (outer_folds + 1) * search}
summary = [{"plan": plan, "fits": fits, "seconds": fits * seconds_per_fit} for plan, fits in plans.items()]

# The schedule of HalvingGridSearchCV(min_resources="exhaust") with two classes.
needed = floor(log(cells, factor))
first = max(4 * folds, int(rows // factor**needed))
fits, work, left = 1, 1.0, cells
for rung in range(1 + min(needed, floor(log(rows // first, factor)))):
    fits += left * folds
    work += left * folds * min(int(first * factor**rung), rows) / rows
    left = ceil(left / factor)
summary.append({"plan": "halving", "fits": fits, "seconds": work * seconds_per_fit})

random = [{"draws": draws, "top": top, "chance": 1 - (1 - top) ** draws}]
print(*summary, *random, sep="\n")
