"""Has ELK Layered draw the boxes and labels of one of Étape's drawings."""

import hashlib
import json
import subprocess
from pathlib import Path
from typing import Iterator

from measure import HERE

PACKAGE = "elkjs@0.13.0"
DIRECTIONS = "RIGHT", "DOWN"
PADDING = 20  # Étape's, between a parent's border and its children
RING = 14  # what a pop points at

# ELK reads most of these from each parent, not from the root.
OPTIONS = {
    "elk.algorithm": "layered",
    "elk.edgeRouting": "ORTHOGONAL",
    "elk.hierarchyHandling": "INCLUDE_CHILDREN",
    "elk.json.edgeCoords": "ROOT",
    "elk.json.shapeCoords": "ROOT",
    "elk.aspectRatio": 1.6,
    "elk.spacing.nodeNode": 30,
    "elk.spacing.edgeNode": 14,
    "elk.spacing.edgeEdge": 10,
    "elk.spacing.nodeSelfLoop": 20,
    "elk.spacing.componentComponent": 20,
    "elk.layered.spacing.nodeNodeBetweenLayers": 20,
    "elk.layered.spacing.edgeNodeBetweenLayers": 14,
    "elk.layered.spacing.edgeEdgeBetweenLayers": 10,
    "elk.layered.thoroughness": 30,
    "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
}


def size_of(box: list[float]) -> dict:
    return {"width": box[2], "height": box[3]}


def parent_options(header: list[float], direction: str) -> dict:
    width, height = header[2:]
    # ELK turns a parent's least size along with the direction.
    least = (width, height) if direction == "RIGHT" else (height, width)
    return {
        **OPTIONS,
        "elk.direction": direction,
        "elk.padding": (
            f"[top={height},left={PADDING},bottom={PADDING},right={PADDING}]"
        ),
        "elk.nodeSize.constraints": "MINIMUM_SIZE",
        "elk.nodeSize.minimum": f"({least[0]},{least[1]})",
    }


def graph_of(drawing: dict, direction: str) -> dict:
    root: dict = {
        "id": "root",
        "layoutOptions": {**OPTIONS, "elk.direction": direction},
        "children": [],
        "edges": [],
    }
    nodes, parents = {None: root}, {}
    for index, state in enumerate(drawing["states"]):
        node = nodes[state["id"]] = {"id": f"state {index}"}
        if "header" in state:
            node["layoutOptions"] = parent_options(state["header"], direction)
            node["children"] = []
        else:
            node.update(size_of(state["box"]))
        parents[state["id"]] = nodes[state.get("parent")]
        parents[state["id"]]["children"].append(node)
    for index, transition in enumerate(drawing["transitions"]):
        if not transition["paths"]:
            continue
        targets = [nodes[target] for target in transition["to"]]
        if not targets:
            targets = [{"id": f"ring {index}", "width": RING, "height": RING}]
            parents[transition["from"]]["children"] += targets
        edges = [
            {
                "id": f"edge {index} {branch}",
                "transition": index,
                "sources": [nodes[transition["from"]]["id"]],
                "targets": [target["id"]],
            }
            for branch, target in enumerate(targets)
        ]
        if "label" in transition:
            edges[0]["labels"] = [
                {
                    "text": "label",  # one without text gets no room
                    "layoutOptions": {"elk.edgeLabels.inline": True},
                    **size_of(transition["label"]),
                }
            ]
        root["edges"] += edges
    return root


def descendants(node: dict) -> Iterator[dict]:
    for child in node.get("children", []):
        yield child
        yield from descendants(child)


def box_of(shape: dict) -> list[float]:
    return [shape["x"], shape["y"], shape["width"], shape["height"]]


def drawing_of(graph: dict, original: dict) -> dict:
    boxes = {node["id"]: box_of(node) for node in descendants(graph)}
    states = [
        {**state, "box": boxes[f"state {index}"]}
        for index, state in enumerate(original["states"])
    ]
    transitions = [{**t, "paths": []} for t in original["transitions"]]
    for edge in graph["edges"]:
        transition = transitions[edge["transition"]]
        for part in edge["sections"]:
            bends = part.get("bendPoints", [])
            points = [part["startPoint"], *bends, part["endPoint"]]
            transition["paths"].append([[p["x"], p["y"]] for p in points])
        for label in edge.get("labels", []):
            transition["label"] = box_of(label)
    return {"states": states, "transitions": transitions}


def lay_out(graphs: list[dict], cache: Path) -> list[dict]:
    def path_for(graph: dict) -> Path:
        key = json.dumps([PACKAGE, graph]).encode()
        return cache / f"{hashlib.sha256(key).hexdigest()}.json"

    cache.mkdir(parents=True, exist_ok=True)
    if not (cache / "node_modules" / "elkjs").exists():
        install = f"npm install --silent --prefix . --no-audit {PACKAGE}"
        subprocess.run(install.split(), cwd=cache, check=True)
    if new := [graph for graph in graphs if not path_for(graph).exists()]:
        output = subprocess.check_output(
            ["node", HERE / "peers" / "elk.mjs"],
            input=json.dumps(new).encode(),
            cwd=cache,
        )
        for graph, result in zip(new, json.loads(output)):
            path_for(graph).write_text(json.dumps(result))
    return [json.loads(path_for(graph).read_text()) for graph in graphs]


def redraw(
    drawings: list[dict], cache: Path
) -> list[list[tuple[dict, float]]]:
    """For each, the drawings that ELK makes of it, with their seconds."""
    graphs = [graph_of(d, way) for d in drawings for way in DIRECTIONS]
    results = iter(lay_out(graphs, cache))
    return [
        [
            (drawing_of(graph, drawing), graph["seconds"])
            for _, graph in zip(DIRECTIONS, results)
            if "error" not in graph
        ]
        for drawing in drawings
    ]
