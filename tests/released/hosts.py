"""Programs that give generated code its inputs, through its public interface.

Each plays every machine twice: straight through, and then moving after each
input to a new instance, restored from the last one's save. For each input it
prints "> MACHINE", the actions called, and the save in hexadecimal.

Events and states are found by their names as strings. What else a host must
spell (the machine, actions, conditions, events with values, and the variables
that inputs set) needs a name in snake_case that is no keyword.
"""

import json
import os
import re
import subprocess
from string import Template

MICROSECONDS = {
    "us": 1,
    "ms": 10**3,
    "s": 10**6,
    "min": 6 * 10**7,
    "h": 36 * 10**8,
}
CALLS = ("start", "wait", "update", "fixed_update", "sleep", "wake", "seed")


def run(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    # Godot's status is 0 even after a script's error.
    if done.returncode != 0 or "SCRIPT ERROR" in done.stderr:
        raise RuntimeError(
            f"{command[0]} failed:\n{done.stderr or done.stdout}"
        )
    return done.stdout


def pascal(name):
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))


def quoted(name):
    return json.dumps(name.strip('"'), ensure_ascii=False)


def in_microseconds(text):
    return re.sub(
        r"([\d.]+)(us|ms|s|min|h)\b",
        lambda time: str(round(float(time[1]) * MICROSECONDS[time[2]])),
        text,
    )


class Host:
    """A language gives templates, in which $name and $Name are two spellings
    of one name, as are $machine and $Machine."""

    renamed = {}
    parameter = "{type} p{number}"

    def fill(self, template, machine, name="", **fields):
        return Template(template).substitute(
            fields,
            machine=machine.name,
            Machine=pascal(machine.name),
            MACHINE=machine.name.upper(),
            name=name,
            Name=pascal(name),
        )

    def statement(self, machine, text):
        if found := re.fullmatch(r"(\w+)=(.*)", text):
            asked = [c["name"] for c in machine.document.get("conditions", [])]
            form = self.answer if found[1] in asked else self.assign
            return self.fill(
                form, machine, found[1], value=in_microseconds(found[2])
            )
        if found := re.fullmatch(r"force\((.*)\)", text):
            return self.fill(self.force, machine, value=quoted(found[1]))
        if found := re.fullmatch(r"(\w+)\((.*)\)", text):
            name = found[1] if found[1] in CALLS else f"send_{found[1]}"
            name, value = self.renamed.get(name, name), in_microseconds(
                found[2]
            )
            return self.fill(self.call, machine, name, value=value).replace(
                ", )", ")"
            )
        return self.fill(self.dispatch, machine, value=quoted(text))

    def members(self, machine, options):
        if "--hook" in options:
            yield self.fill(self.hook, machine)
        for action in machine.document.get("actions", []):
            parameters = ", ".join(
                self.parameter.format(type=self.types[p["type"]], number=i)
                for i, p in enumerate(action.get("params", []))
            )
            text = self.fill(
                self.action, machine, action["name"], value=parameters
            )
            yield text.replace(", )", ")")
        for condition in machine.document.get("conditions", []):
            spelled = self.types[condition.get("type", "bool")]
            yield self.fill(
                self.condition, machine, condition["name"], type=spelled
            )

    def player(self, machine, options, **fields):
        return self.fill(
            self.template,
            machine,
            members="\n".join(self.members(machine, options)),
            inputs="\n".join(
                self.fill(
                    self.step, machine, value=self.statement(machine, text)
                )
                for text in ("start()", *machine.inputs)
            ),
            trace=self.fill(self.trace, machine)
            if "--trace" in options
            else "",
            **fields,
        )


class CHost(Host):
    tool = "gcc"
    suffix = ".c"
    types = {
        "bool": "bool",
        "int": "int32_t",
        "float": "double",
        "time": "int64_t",
        "string": "const char *",
    }
    call = "${machine}_$name(m, $value)"
    dispatch = (
        "${machine}_dispatch(m, FIND($value, ${Machine}Event,"
        " ${machine}_event_name, ${MACHINE}_OTHER_EVENT))"
    )
    force = (
        "${machine}_force(m, FIND($value, ${Machine}State,"
        " ${machine}_state_name, ${MACHINE}_NUM_STATES))"
    )
    assign = "m->vars.$name = $value"
    answer = "${machine}_${name}_is[restoring] = $value"
    action = """void ${machine}_action_$name($Machine *m, $value)
{ printf("$name "); }"""
    condition = """static $type ${machine}_${name}_is[2];
$type ${machine}_condition_$name(const $Machine *m)
{ return ${machine}_${name}_is[restoring]; }"""
    hook = (
        "void ${machine}_on_change($Machine *m, ${Machine}Change change,"
        " ${Machine}State state) {}"
    )
    trace = '${machine}_trace(m, trace, "$machine");'
    step = '    printf("> $machine "); $value; after_$machine(m);'
    template = """
#include "$machine.h"
$members
static void renew_$machine($Machine *m)
{
    memset(m, 0xA5, sizeof *m);
    ${machine}_init(m, NULL);
    $trace
}
static void after_$machine($Machine *m)
{
    uint8_t save[${MACHINE}_SAVE_SIZE];
    ${machine}_save(m, save);
    show(save, sizeof save);
    if (restoring) {
        renew_$machine(m);
        assert(${machine}_restore(m, save));
    }
}
static void play_$machine(void)
{
    $Machine m[1];
    renew_$machine(m);
$inputs
}
"""
    program = r"""
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#define FIND(text, Type, name_of, end) \
    ({ int i = 0; \
       while (i < (int)end && strcmp(name_of((Type)i), text)) i++; \
       (Type)i; })
static int restoring;
static FILE *trace;
static void show(const uint8_t *save, size_t size)
{
    for (size_t i = 0; i < size; i++)
        printf("%02x", save[i]);
    puts("");
}
$players
int main(void)
{
    trace = fopen("trace", "w");
    for (restoring = 0; restoring < 2; restoring++) { $plays }
}
"""

    def play(self, folder, machines, options):
        players = "".join(
            self.player(machine, options) for machine in machines
        )
        plays = " ".join(f"play_{machine.name}();" for machine in machines)
        text = Template(self.program).substitute(players=players, plays=plays)
        (folder / f"main{self.suffix}").write_text(text)
        (folder / "engine.h").write_text("#pragma once\nstruct Actor {};\n")
        sources = [
            name + self.suffix
            for name in ("main", *(m.name for m in machines))
        ]
        run([self.tool, "-ffp-contract=off", "-pipe", *sources], folder)
        return run(["./a.out"], folder)


class CppHost(CHost):
    tool = "g++"
    suffix = ".cpp"
    renamed = {"wake": "wake_up"}
    call = "m->$name($value)"
    dispatch = (
        "m->dispatch(FIND($value, M::Event, M::event_name,"
        " M::Event::OtherEvent))"
    )
    force = (
        "m->force(FIND($value, M::State, M::state_name, M::State::NumStates))"
    )
    answer = "M::${name}_is[restoring] = $value"
    action = 'void $name($value) override { printf("$name "); }'
    condition = """static inline $type ${name}_is[2];
$type $name() const override { return ${name}_is[restoring]; }"""
    hook = "void on_change(Change, State) override {}"
    trace = 'm->trace(trace, "$machine");'
    template = """
#include "$machine.hxx"
struct ${Machine}Host final : ${Machine}Machine {
$members
};
static void renew_$machine(${Machine}Host *&m)
{
    m = new ${Machine}Host;
    $trace
}
static void after_$machine(${Machine}Host *&m)
{
    auto save = m->save();
    show(save.bytes, sizeof save.bytes);
    if (restoring) {
        renew_$machine(m);
        assert(m->restore(save));
    }
}
static void play_$machine()
{
    using M = ${Machine}Host;
    M *m;
    renew_$machine(m);
$inputs
}
"""


class CSharpHost(Host):
    tool = "mcs"
    types = {**CHost.types, "int": "int", "time": "long", "string": "string"}
    call = "m.$Name($value)"
    dispatch = "m.Dispatch(Find($value, M.EventName, M.Event.OtherEvent))"
    force = "m.Force(Find($value, M.StateName, M.State.NumStates))"
    assign = "m.Vars.$Name = $value"
    answer = "${name}_is = $value"
    action = 'public void $Name($value) { Console.Write("$name "); }'
    condition = "$type ${name}_is; public $type $Name() { return ${name}_is; }"
    hook = "public void OnChange(M.Change change, M.State state) {}"
    trace = 'm.Trace(trace, "$machine");'
    step = '        Console.Write("> $machine "); $value; After();'
    template = """
namespace Hosts {
using M = ${Machine}Machine;
class $Machine : Host$interface {
    M m;
$members
    void Renew() { m = new M($host); $trace }
    void After()
    {
        byte[] save = m.Save();
        foreach (byte b in save) Console.Write(b.ToString("x2"));
        Console.WriteLine();
        if (!restoring) return;
        Renew();
        if (!m.Restore(save)) throw new Exception("$machine refused its save");
    }
    public void Play()
    {
        Renew();
$inputs
    }
}
}
"""
    program = """
using System;
using System.IO;
class Host {
    protected static bool restoring;
    protected static TextWriter trace = new StreamWriter("trace");
    protected static T Find<T>(string text, Func<T, string> nameOf, T end)
    {
        foreach (T value in Enum.GetValues(typeof(T)))
            if (nameOf(value) == text) return value;
        return end;
    }
    static void Main()
    {
        for (int i = 0; i < 2; i++, restoring = true) { $plays }
        trace.Close();
    }
}
$players
"""

    def player(self, machine, options):
        asks = any(self.members(machine, options))
        fields = {"interface": ", M.IHost", "host": "this"}
        return super().player(
            machine, options, **{k: v * asks for k, v in fields.items()}
        )

    def play(self, folder, machines, options):
        names = [pascal(machine.name) for machine in machines]
        players = "".join(
            self.player(machine, options) for machine in machines
        )
        plays = " ".join(f"new Hosts.{name}().Play();" for name in names)
        text = Template(self.program).substitute(players=players, plays=plays)
        (folder / "Main.cs").write_text(text)
        run(
            [self.tool, "Main.cs", *(f"{name}Machine.cs" for name in names)],
            folder,
        )
        return run(["mono", "Main.exe"], folder)


class GDScriptHost(Host):
    tool = os.environ.get("GODOT") or "godot"
    types = {**CHost.types, "int": "int", "float": "float", "time": "int"}
    types["string"] = "String"
    renamed = {"seed": "set_seed"}
    parameter = "_p{number}: {type}"
    call = "m.$name($value)"
    dispatch = "m.dispatch(find($value, m.event_name, m.Event.OTHER_EVENT))"
    force = "m.force(find($value, m.state_name, m.State.NUM_STATES))"
    assign = "m.$name = $value"
    answer = 'answers["$name"] = $value'
    action = 'func _action_$name($value) -> void: called += "$name "'
    condition = """func _condition_$name() -> $type:
\treturn answers.get("$name", $type(0))"""
    hook = ""
    trace = 'm.open_trace("res://trace", "$machine")'
    step = "\t$value\n\tm = after(m, make, restoring)"
    # This replaces the starter, which the scene of the nodes style uses.
    template = """extends "$machine.gd"
static var answers: Dictionary
var called: String = ""
$members
static func find(text: String, name_of: Callable, end: int) -> int:
\tfor i: int in end:
\t\tif name_of.call(i) == text:
\t\t\treturn i
\treturn end
static func renew(make: Callable) -> Node:
\tvar m: Node = make.call()
\tm.auto_start = false
\tm.auto_update = false
\tEngine.get_main_loop().root.add_child(m)
\t$trace
\treturn m
static func after(m: Node, make: Callable, restoring: bool) -> Node:
\tvar bytes: PackedByteArray = m.save()
\tprint("> $machine ", m.called, bytes.hex_encode())
\tm.called = ""
\tif restoring:
\t\tm = renew(make)
\t\tif not m.restore(bytes):
\t\t\tprint("> $machine refused its save")
\treturn m
static func play(make: Callable, restoring: bool) -> void:
\tanswers = {}
\tvar m: Node = renew(make)
$inputs
"""
    program = """extends SceneTree
func _process(_delta: float) -> bool:
\tfor restoring: bool in [false, true]:
\t\tfor machine: String in $names:
\t\t\tvar host: GDScript = load(machine + "_host.gd")
\t\t\tif FileAccess.file_exists(machine + ".tscn"):
\t\t\t\tvar scene: PackedScene = load(machine + ".tscn")
\t\t\t\thost.play(scene.instantiate, restoring)
\t\t\telse:
\t\t\t\thost.play(host.new, restoring)
\treturn true
"""

    def play(self, folder, machines, options):
        for machine in machines:
            text = self.player(machine, options)
            (folder / f"{machine.name}_host.gd").write_text(text)
        names = json.dumps([machine.name for machine in machines])
        (folder / "main.gd").write_text(
            Template(self.program).substitute(names=names)
        )
        quick = ["--headless", "--text-driver", "Dummy"]
        return run([self.tool, *quick, "-s", "main.gd"], folder)


HOSTS = {
    "c": CHost(),
    "cpp": CppHost(),
    "csharp": CSharpHost(),
    "gdscript": GDScriptHost(),
}
