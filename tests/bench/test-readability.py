"""The layout benchmark's measure, on drawings whose figures are plain."""

from readability import measure

STATES = [
    {"id": "A", "box": [0, 0, 40, 40]},
    {"id": "B", "box": [560, 0, 40, 40]},
    {"id": "P", "box": [200, 200, 200, 100], "header": [200, 200, 50, 30]},
    {"id": "C", "box": [280, 240, 40, 40], "parent": "P"},
]
ACROSS = [40, 20], [560, 20]
TO_C = [20, 40], [20, 260], [280, 260]


def arrow(target, *points, label=None):
    return {"from": "A", "to": [target], "paths": [points], "label": label}


# Each has its arrows, and what they should measure. Other counts are 0.
CASES = {
    "straight": ([arrow("B", *ACROSS)], {"zoom": 2, "bends": 0, "slanted": 0}),
    "into a parent": ([arrow("C", *TO_C)], {"bends": 1, "length": 480}),
    "a cut corner is one bend": (
        [arrow("C", [20, 40], [20, 256], [23, 260], [280, 260])],
        {"bends": 1, "slanted": 5},
    ),
    "crossing at a needless point": (
        [arrow("B", *ACROSS), arrow("B", [99, 0], [99, 20], [99, 60])],
        {"crossings": 1},
    ),
    "a trunk": (
        [
            arrow("B", *ACROSS),
            arrow("B", [99, 60], [99, 19.5], [104, 20], [560, 20]),
        ],
        {},
    ),
    "a shared line": (
        [arrow("B", *ACROSS), arrow("P", [40, 20], [300, 20], [300, 200])],
        {"shared": 1},
    ),
    "through a parent and its child": (
        [arrow("B", [20, 40], [20, 260], [580, 260], [580, 40])],
        {"faults": 2},
    ),
    "a label in a parent": ([arrow("C", *TO_C, label=[220, 250, 40, 20])], {}),
    "a label on a border": (
        [arrow("C", *TO_C, label=[180, 250, 40, 20])],
        {"faults": 1},
    ),
    "a label on a state": (
        [arrow("B", *ACROSS, label=[30, 10, 40, 20])],
        {"faults": 1},
    ),
    "a label on the wrong arrow": (
        [arrow("B", *ACROSS), arrow("C", *TO_C, label=[99, 10, 40, 20])],
        {"faults": 1, "astray": 1},
    ),
    "a label on a label": (
        [
            arrow("B", *ACROSS, label=[50, 10, 40, 60]),
            arrow("C", *TO_C, label=[10, 60, 60, 20]),
        ],
        {"faults": 1},
    ),
}


def main():
    print(f"1..{len(CASES)}")
    nothing = dict.fromkeys(["crossings", "faults", "shared", "astray"], 0)
    for number, (name, (arrows, expected)) in enumerate(CASES.items(), 1):
        figures = measure({"states": STATES, "transitions": arrows})
        found = {
            key: len(value) if key in nothing else round(value, 6)
            for key, value in vars(figures).items()
        }
        right = (nothing | expected).items() <= found.items()
        print(f"ok {number} {name}" if right else f"not ok {number} {figures}")


main()
