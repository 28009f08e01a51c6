"""Expert's time beside an earlier commit's, on the same positions and each in its own process."""

from collections.abc import Iterator

import numpy as np

from support.versions import BASELINE, WORKING_TREE, ExpertAt

from .thinking import MATCHES, real_choices


def run() -> Iterator[str]:
    names = {BASELINE: "baseline", WORKING_TREE: "now"}
    choices = [
        [
            ExpertAt(commit, 1, earlier).timed_choice(position.view(position.to_act or 0))
            for commit in names
        ]
        for position, earlier in real_choices(MATCHES)
    ]
    times = 1000 * np.array([[seconds for _, seconds in both] for both in choices]).T
    for name, taken in zip(names.values(), times, strict=True):
        yield (
            f"{name}: mean {taken.mean():.1f} ms ({taken.mean() / times[0].mean():.2f}×), "
            f"99% within {np.percentile(taken, 99):.1f} ms"
        )
    yield f"the same move in {sum(a[0] == b[0] for a, b in choices)} of {len(choices)} positions"
