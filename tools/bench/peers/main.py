"""Times a peer on the benchmark's jobs. Reads and prints JSON."""

import json
import os
import sys
import time
from typing import Any

from joblib import Parallel, cpu_count, delayed
from library import Library
from script import import_for
from workloads import WORKLOADS


def warm_up(library: Library, jobs: list[dict[str, Any]]) -> None:
    """Pays for imports and first calls, and lasts long enough that every process gets a turn."""
    others = ("svc", "logistic", "forest")
    for learner in {"intelex": others, "LightGBM": ("boosting",)}.get(library.name, (*others, "boosting")):
        library.learner(learner).fit([[0.0], [1.0], [2.0], [3.0]], [0, 0, 1, 1]).predict([[1.0]])
    for job in jobs:
        import_for(job.get("script", ""))
    time.sleep(0.3)


def timed(library: Library, job: dict[str, Any]) -> dict[str, Any]:
    began = time.perf_counter()
    tables = WORKLOADS[job["experiment"]](library, job)
    return {"seconds": time.perf_counter() - began, "tables": tables}


if __name__ == "__main__":
    request = json.load(sys.stdin)
    library = Library(request["library"])
    for job in request["jobs"]:
        job["file"] = os.path.join(request["folder"], job.get("file", ""))
    warm_up(library, request["jobs"])
    Parallel(n_jobs=-1, batch_size=1)(delayed(warm_up)(library, request["jobs"]) for _ in range(3 * cpu_count()))
    json.dump([timed(library, job) for job in request["jobs"]], sys.stdout, default=float)
