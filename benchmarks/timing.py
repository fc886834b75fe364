"""How everything here is timed: CPU time on one thread, the best of several runs."""

import gc
import json
import os
import sys
import time

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
os.environ.update(ONE_THREAD)


def measure_best_time(function, check, setup=tuple, min_total_seconds=0.6):
    """The least time of `function(*setup())`, over 3 runs or more. A slow one is run once.

    Each result must pass `check`, outside the timing.
    """
    times, started = [], time.perf_counter()
    while len(times) < 3 or (
        time.perf_counter() - started < min_total_seconds and len(times) < 2000
    ):
        arguments = setup()
        if not times or times[-1] > 0.005:
            gc.collect()
        start = time.process_time()
        result = function(*arguments)
        times.append(time.process_time() - start)
        if not check(result):
            raise AssertionError(f"{function.__qualname__} gave a wrong answer")
        del arguments, result
        if times[-1] > 4:
            break
    return min(times)


def serve_request(jobs):
    """Run the job that the command line names, and print its result as JSON."""
    name, *arguments = json.loads(sys.argv[1])
    print(json.dumps(jobs[name](*arguments)))
