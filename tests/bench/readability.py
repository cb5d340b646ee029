"""How well a drawing reads. A drawing is what `--to geometry` writes."""

import math
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Iterator, Optional

WINDOW = 1200, 750
TOUCH = 1.0  # what is no further in than this only touches
SHARED = 8.0  # lines that touch for longer than this are one line
ON_LABEL = 2.0  # an arrow this near a label's box still bears it

Point = tuple[float, float]
Segment = tuple[Point, Point]


@dataclass(frozen=True)
class Rect:
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def of(box: list[float]) -> "Rect":
        return Rect(box[0], box[1], box[0] + box[2], box[1] + box[3])

    @staticmethod
    def around(points: list[Point]) -> "Rect":
        xs, ys = zip(*points)
        return Rect(min(xs), min(ys), max(xs), max(ys))

    def corners(self) -> list[Point]:
        return [(self.left, self.top), (self.right, self.bottom)]

    def grown(self, by: float) -> "Rect":
        return Rect(
            self.left - by, self.top - by, self.right + by, self.bottom + by
        )

    def overlaps(self, other: "Rect") -> bool:
        return (
            min(self.right, other.right) - max(self.left, other.left) > TOUCH
            and min(self.bottom, other.bottom) - max(self.top, other.top)
            > TOUCH
        )

    def encloses(self, other: "Rect") -> bool:
        return all(
            self.left <= x <= self.right and self.top <= y <= self.bottom
            for x, y in other.corners()
        )

    def meets(self, segment: Segment) -> bool:
        (x0, y0), (x1, y1) = segment
        enters, leaves = 0.0, 1.0
        for start, step, low, high in [
            (x0, x1 - x0, self.left, self.right),
            (y0, y1 - y0, self.top, self.bottom),
        ]:
            if step != 0:
                ends = (low - start) / step, (high - start) / step
                enters, leaves = max(enters, min(ends)), min(leaves, max(ends))
            elif not low <= start <= high:
                return False
        return enters <= leaves


def along(segment: Segment, point: Point) -> Point:
    """How far a point is along a segment, and how far to its side."""
    (x0, y0), (x1, y1) = segment
    x, y, length = point[0] - x0, point[1] - y0, math.dist(*segment)
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    return x * dx + y * dy, y * dx - x * dy


def distance(segment: Segment, point: Point) -> float:
    ahead, aside = along(segment, point)
    return math.hypot(max(0, -ahead, ahead - math.dist(*segment)), aside)


def corners_of(path: list[list[float]]) -> list[Point]:
    """Without the points that repeat, or lie on a straight stretch."""
    kept: list[Point] = []
    for x, y in path:
        if kept and math.dist(kept[-1], (x, y)) < 0.02:
            continue
        if len(kept) > 1 and kept[-2] != (x, y):
            if distance((kept[-2], (x, y)), kept[-1]) < 0.02:
                kept.pop()
        kept.append((x, y))
    return kept


def right_angles(path: list[Point]) -> float:
    """How far it turns in all, so that a round corner is one bend too."""
    turns = []
    for before, corner, after in zip(path, path[1:], path[2:]):
        ahead, aside = along((before, corner), after)
        turns.append(math.atan2(abs(aside), ahead - math.dist(before, corner)))
    return sum(turns) / (math.pi / 2)


def is_slanted(segment: Segment) -> bool:
    (x0, y0), (x1, y1) = segment
    return min(abs(x1 - x0), abs(y1 - y0)) > 0.02


def crossing(one: Segment, other: Segment) -> Optional[Point]:
    """Where each has its ends on both sides of the other."""
    for line, ends in [(other, one), (one, other)]:
        before, after = (along(line, end)[1] for end in ends)
        if min(before, after) > -0.02 or max(before, after) < 0.02:
            return None
    part = before / (before - after)
    (x0, y0), (x1, y1) = other
    return x0 + (x1 - x0) * part, y0 + (y1 - y0) * part


def shared_length(one: Segment, other: Segment) -> float:
    (start, start_aside), (end, end_aside) = (along(one, p) for p in other)
    if max(abs(start_aside), abs(end_aside)) > TOUCH:
        return 0
    return max(
        0, min(max(start, end), math.dist(*one)) - max(min(start, end), 0)
    )


class Arrow:
    def __init__(self, transition: dict):
        self.ends = [transition["from"], *transition["to"]]
        self.targets = set(transition["to"])
        self.name = f"{self.ends[0]} → {', '.join(self.ends[1:]) or '(none)'}"
        self.paths = [corners_of(path) for path in transition["paths"]]
        self.segments = [s for p in self.paths for s in zip(p, p[1:])]
        self.bounds = Rect.around([p for path in self.paths for p in path])
        label = transition.get("label")
        self.label = Rect.of(label) if label else None

    def meets(self, rect: Rect) -> bool:
        return any(rect.meets(segment) for segment in self.segments)


@dataclass
class Figures:
    zoom: float
    arrows: int
    length: float
    slanted: float
    bends: float
    # Each of these names what it counts.
    crossings: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    shared: list[str] = field(default_factory=list)
    astray: list[str] = field(default_factory=list)


def compare_lines(one: Arrow, other: Arrow, figures: Figures) -> None:
    if not one.bounds.grown(2 * TOUCH).overlaps(other.bounds.grown(2 * TOUCH)):
        return
    pairs = list(product(one.segments, other.segments))
    points = [point for pair in pairs if (point := crossing(*pair))]
    common = [(pair, n) for pair in pairs if (n := shared_length(*pair)) > 0]
    name = f"{one.name} and {other.name}"
    if one.targets & other.targets:
        # Round corners may graze each other where they join a trunk.
        points = [
            point
            for point in points
            if not any(
                max(distance(line, point) for line in pair) <= TOUCH
                for pair, _ in common
            )
        ]
    elif sum(length for _, length in common) > SHARED:
        figures.shared.append(name)
    if points:
        figures.crossings.append(name)


def faults_on_states(arrow: Arrow, states: dict[str, dict]) -> Iterator[str]:
    holders = set()
    for end in arrow.ends:
        while end is not None:
            holders.add(end)
            end = states[end].get("parent")
    for name, state in states.items():
        rect = Rect.of(state["box"])
        if name not in holders and arrow.meets(rect.grown(-TOUCH)):
            yield f"{arrow.name} runs through {name}"
        if not arrow.label or not arrow.label.overlaps(rect):
            continue
        if "header" not in state:
            yield f"the label of {arrow.name} is on {name}"
        elif not rect.grown(TOUCH).encloses(arrow.label):
            yield f"the label of {arrow.name} is on the border of {name}"


def faults_on_labels(one: Arrow, other: Arrow) -> Iterator[str]:
    for line, labelled in [(one, other), (other, one)]:
        if labelled.label and line.meets(labelled.label.grown(-TOUCH)):
            yield f"{line.name} runs through the label of {labelled.name}"
    if one.label and other.label and one.label.overlaps(other.label):
        yield f"the labels of {one.name} and {other.name} overlap"


def measure(drawing: dict) -> Figures:
    states = {state["id"]: state for state in drawing["states"]}
    arrows = [Arrow(t) for t in drawing["transitions"] if t["paths"]]
    segments = [segment for arrow in arrows for segment in arrow.segments]
    rects = [Rect.of(state["box"]) for state in states.values()]
    rects += [r for arrow in arrows for r in (arrow.bounds, arrow.label) if r]
    if "box" in drawing:
        rects.append(Rect.of(drawing["box"]))
    whole = Rect.around([point for rect in rects for point in rect.corners()])
    figures = Figures(
        zoom=min(
            WINDOW[0] / (whole.right - whole.left),
            WINDOW[1] / (whole.bottom - whole.top),
        ),
        arrows=len(arrows),
        length=sum(math.dist(*segment) for segment in segments),
        slanted=sum(math.dist(*s) for s in segments if is_slanted(s)),
        bends=sum(right_angles(p) for arrow in arrows for p in arrow.paths),
    )
    for arrow in arrows:
        figures.faults += faults_on_states(arrow, states)
        if arrow.label and not arrow.meets(arrow.label.grown(ON_LABEL)):
            figures.astray.append(arrow.name)
    for one, other in combinations(arrows, 2):
        compare_lines(one, other, figures)
        figures.faults += faults_on_labels(one, other)
    return figures
