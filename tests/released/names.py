"""Finds the public names in generated code, whatever its comments, order and
layout. Each reader yields pairs of a scope and a declaration in it."""

import re

TOKEN = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w.]+|::|=>|->|:=|\S"""
CURLY_TOKEN = re.compile(rf"(?ms)//[^\n]*|/\*.*?\*/|^ *#[^\n]*|{TOKEN}")
GDSCRIPT_TOKEN = re.compile(rf"#[^\n]*|\\\n|\n[\t ]*|{TOKEN}")
CLOSERS = {"(": ")", "[": "]", "{": "}"}
# Scripts override these, or call them through super.
GDSCRIPT_HOOKS = re.compile(
    r"_(action_.*|condition_.*|on_change"
    r"|process|physics_process|unhandled_input)"
)


class Group(list):
    """What stands between a pair of brackets."""

    def __init__(self, opener):
        self.opener = opener


def nest(tokens):
    groups = [Group("")]
    for token in tokens:
        if token in CLOSERS:
            groups.append(Group(token))
            groups[-2].append(groups[-1])
        elif token in CLOSERS.values():
            groups.pop()
        else:
            groups[-1].append(token)
    return groups[0]


def is_group(item, opener):
    return isinstance(item, Group) and item.opener == opener


def spell(items):
    text = " ".join(
        item.opener + spell(item) + CLOSERS[item.opener]
        if isinstance(item, Group)
        else item
        for item in items
    )
    return re.sub(r" (?=[,:(\[>])|(?<=::) | (<) ", r"\1", text)


def split(items, separator):
    parts = [[]]
    for item in items:
        if item == separator:
            parts.append([])
        else:
            parts[-1].append(item)
    return [part for part in parts if part]


def before(items, *marks):
    ends = [items.index(mark) for mark in marks if mark in items]
    return items[: min(ends, default=len(items))]


def with_parameters(items, respell):
    """The same declaration, with each of its parameters respelled."""
    for item in items:
        if is_group(item, "("):
            parameters = ", ".join(spell(respell(p)) for p in split(item, ","))
            item = Group("(")
            item.append(parameters)
        yield item


def enumerators(body):
    value = -1
    for name, *given in split(body, ","):
        value = int(spell(given[1:]), 0) if given else value + 1
        yield f"{name} = {value}"


def declarations(items):
    """Yields each declaration's head, its body in braces, and what follows."""
    head, rest = [], iter(items)
    for item in rest:
        if item == ":" and head in (["public"], ["protected"], ["private"]):
            yield head, None, []
        elif item == ";":
            if head:
                yield head, None, []
        elif is_group(item, "{") and "=" not in head:
            is_unnamed = head[-1:] in (["struct"], ["enum"])
            yield head, item, list(
                iter(rest.__next__, ";")
            ) if is_unnamed else []
        else:
            head.append(item)
            continue
        head = []


def curly_items(text):
    tokens = CURLY_TOKEN.findall(text)
    return nest(
        t for t in tokens if not t.lstrip().startswith(("//", "/*", "#"))
    )


def without_name(parameter):
    """A caller in C or C++ cannot tell what a parameter is called."""
    words = [word for word in parameter if not isinstance(word, Group)]
    if len(words) < 2 or words[-1] in ("*", "&"):
        return parameter
    return parameter[: len(words) - 1] + parameter[len(words):]


def c_members(items, scope, is_public=True):
    for head, body, tail in declarations(items):
        if head in (["public"], ["protected"], ["private"]):
            is_public = head != ["private"]
        elif not is_public:
            continue
        elif head[0] == "extern":
            yield from c_members(body, scope)
        elif body is not None and {"enum", "struct", "class"} & set(
            map(str, head)
        ):
            name = (tail or before(head, ":", "final"))[-1]
            yield scope, spell(head + tail)
            inner = f"{scope} {name}"
            if "enum" in head:
                yield from ((inner, member) for member in enumerators(body))
            else:
                yield from c_members(body, inner, "class" not in head)
        else:
            is_valued = "constexpr" in head or "virtual" in head
            head = head if is_valued else before(head, "=")
            yield scope, spell(with_parameters(head, without_name))


def read_cpp_header(text):
    return c_members(curly_items(text), "")


def read_c_header(text):
    for name, value in re.findall(r"^#define (\w+) (.*)", text, re.M):
        yield "", f"#define {name} {spell(curly_items(value))}"
    for scope, member in c_members(curly_items(text), ""):
        is_field = len(scope.split()) == 1 and " = " not in member
        is_handler_type = member.startswith("typedef void(")
        # Of an instance's own fields, only these two are the user's.
        if member.endswith((" user", " vars")) or not (
            is_field or is_handler_type
        ):
            yield scope, member


def csharp_members(items, scope, in_interface=False):
    for head, body, _ in declarations(items):
        attributes = []
        while is_group(head[0], "["):
            attributes += head.pop(0)
        # Unity's scenes hold serialized fields by name, even private ones.
        is_stored = "SerializeField" in attributes
        if not (
            in_interface or is_stored or head[0] in ("public", "protected")
        ):
            continue
        is_type = "class" in head or "interface" in head or "enum" in head
        inner = f"{scope} {before(head, ':')[-1]}"
        if "=>" in head and not any(
            is_group(i, "(") for i in before(head, "=>")
        ):
            yield scope, spell(before(head, "=>")) + " get"
        elif body is not None and not is_type and not is_group(head[-1], "("):
            for accessor, _, _ in declarations(body):
                if accessor[0] != "private":
                    yield scope, spell(head + accessor[:1])
        else:
            yield scope, spell(
                head if "const" in head else before(head, "=", "=>")
            )
        if "enum" in head:
            yield from ((inner, member) for member in enumerators(body))
        elif is_type:
            yield from csharp_members(body, inner, "interface" in head)


def read_csharp(text):
    return csharp_members(curly_items(text), "")


def gdscript_statements(text):
    """The statements that are not indented."""
    tokens = [
        t for t in GDSCRIPT_TOKEN.findall("\n" + text) if t[0] not in "#\\"
    ]
    depth, kept = 0, []
    for token in tokens:
        depth += (token in CLOSERS) - (token in CLOSERS.values())
        if token[0] != "\n" or depth == 0:
            kept += ["\n", "\t"] if token[0] == "\n" and token[1:] else [token]
    return [line for line in split(nest(kept), "\n") if line[0] != "\t"]


def read_gdscript(text):
    for line in gdscript_statements(text):
        kinds = (
            "class_name",
            "extends",
            "signal",
            "enum",
            "const",
            "var",
            "func",
        )
        at = len(before(line, *kinds))
        if at == len(line):
            continue
        kind, name = line[at:at + 2]
        if name[0] == "_" and not GDSCRIPT_HOOKS.fullmatch(name):
            continue
        if kind == "enum":
            yield from (
                (f" {name}", member) for member in enumerators(line[-1])
            )
        elif kind in ("func", "signal"):
            line = with_parameters(before(line, ":"), lambda p: p[2:])
            yield "", re.sub(r"-> _\w+", "-> a private type", spell(line))
        elif kind == "const":
            yield "", re.sub(r"(?<=\d)_(?=\d{3}\b|\d{3}_)", "", spell(line))
        else:
            yield "", spell(before(line, "=", ":=")).replace("@ ", "@").rstrip(
                ":"
            )


def read_scene(text):
    scripts = {
        i: path for path, i in re.findall(r'path="(.*?)" id="(.*?)"', text)
    }
    for node, i in re.findall(
        r'\[node (.*)\]\nscript = ExtResource\("(.*)"\)', text
    ):
        fields = dict(re.findall(r'(\w+)="(.*?)"', node))
        yield " " + fields.get(
            "parent", "root"
        ), f"{fields['name']} {scripts[i]}"


READERS = {
    ".h": read_c_header,
    ".hxx": read_cpp_header,
    ".cs": read_csharp,
    ".gd": read_gdscript,
    ".tscn": read_scene,
}


def public_names(folder):
    for path in sorted(p for p in folder.rglob("*") if p.is_file()):
        name = path.relative_to(folder).as_posix()
        yield "files", name
        # A state's script only overrides what their common base declares.
        if path.suffix in READERS and path.parent == folder:
            for scope, member in READERS[path.suffix](path.read_text()):
                yield name + scope, member
