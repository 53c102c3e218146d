
model = ...
hyperparameter = ...
values = ...

curve = []
for value in values:
    model.set_params(**{hyperparameter: value})
    cv = float(cross_val_score(pipeline, X, y, groups=groups, cv=splitter).mean())
    curve.append({"value": value, "train": float(pipeline.fit(X, y).score(X, y)), "cv": cv})
print(*curve, sep="\n")
