// What `etape run --json` does, in XState: node xstate.mjs MACHINE SCRIPT, with an input a line.
// It translates only as much of a machine as the benchmarks use, and XState has no push or pop.
// Variables are plain ones, since XState's own `assign` would be slower.

import { readFileSync, writeSync } from "node:fs";
import { createActor, createMachine } from "xstate";

const machine = JSON.parse(readFileSync(process.argv[2], "utf8"));
const flatten = (state) => [state, ...(state.states ?? []).flatMap(flatten)];
const states = flatten(machine);
const variables = states.flatMap((state) => state.variables ?? []);
const ints = new Set(variables.filter((v) => v.type === "int").map((v) => v.name));
const initial = (v) => v.initial ?? ((v.type ?? "bool") === "bool" ? false : 0);
const parameters = Object.fromEntries(
  (machine.events ?? []).map((event) => [event.name, (event.params ?? []).map((p) => p.name)]),
);

let did = [];
let now = 0;
let random = 0;
const entered = new Map();

// Guards and code become functions in one scope. Times there are in seconds.
const named = [...variables, ...(machine.conditions ?? [])];
const compile = new Function(
  "call",
  "entered",
  "since",
  `const min = Math.min; let dt = 0;
   ${named.map((v) => `let ${v.name} = ${initial(v)};`).join("")}
   ${(machine.actions ?? []).map((a) => `const ${a.name} = call("${a.name}");`).join("")}
   return (source) => eval(source);`,
)(
  (name) =>
    (...values) =>
      did.push(["call", name, ...values]),
  entered,
  (id) => (now - entered.get(id)) / 1e6,
);

const seconds = { us: "e-6", ms: "e-3", s: "", min: " * 60" };
const translate = (code, id) =>
  code
    .replace(/\b([\d.]+)(us|ms|s|min)\b/g, (_, count, unit) => `(${count}${seconds[unit]})`)
    .replace(/\bin\((\w+)\)/g, 'entered.has("$1")')
    .replace(/\belapsed\b/g, `since("${id}")`)
    .replace(/\braise \w+/g, 'throw new Error("raise is not translated")')
    .replace(/(\w+) [-+]?= [^;}\n]+/g, (all, name) => (ints.has(name) ? `${all}; ${name} |= 0` : all));
const lambda = (body, id, on) =>
  compile(`({ event }) => { const [${parameters[on] ?? ""}] = event.values ?? []; ${translate(body, id)} }`);
const action = (code, id, on) => (code ? [lambda(code, id, on)] : []);
const formula = (code, id, on) => lambda(`return ${code}`, id, on);

function draw() {
  let z = (random = (random + 0x9e3779b9) | 0);
  z = Math.imul(z ^ (z >>> 16), 0x21f0aaad);
  z = Math.imul(z ^ (z >>> 15), 0x735a2d97);
  return (z ^ (z >>> 15)) >>> 0;
}

// The guard of a state's first weighted transition draws for them all.
function weigh(transitions) {
  const candidates = transitions.map((transition) => ({ ...transition }));
  let picked;
  const pick = (args) => {
    const enabled = candidates.filter((candidate) => candidate.guard?.(args) ?? true);
    let roll = draw() % enabled.reduce((total, candidate) => total + candidate.weight, 0);
    return candidates.indexOf(enabled.find((candidate) => (roll -= candidate.weight) < 0));
  };
  transitions.forEach((transition, i) => {
    transition.guard = (args) => (i === 0 ? (picked = pick(args)) : picked) === i;
  });
}

const delays = {};
const isStacked = ({ mode }) => mode === "push" || mode === "pop";

function addTransitions(node, id) {
  for (const arrow of machine.transitions.filter((arrow) => arrow.from === id && !isStacked(arrow))) {
    for (const on of [arrow.on].flat()) {
      let list = on?.startsWith("done.") ? (node.onDone ??= []) : on && (node.on[on] ??= []);
      if (arrow.after) {
        const delay = formula(arrow.after, id);
        const name = `${id} ${arrow.after}`.replaceAll(".", "_");
        delays[name] = (args) => Math.round(delay(args) * 1e6);
        list = node.after[name] ??= [];
      }
      (list ?? (node.always ??= [])).push({
        target: arrow.to && `#${arrow.to}`,
        reenter: Boolean(arrow.to) && arrow.mode !== "local",
        guard: arrow.guard && formula(arrow.guard, id, on),
        actions: action(arrow.do, id, on),
        weight: arrow.weight,
      });
    }
  }
  if (node.always?.[0].weight) weigh(node.always);
}

function children({ states, initial, type }) {
  if (!states) return {};
  const nodes = Object.fromEntries(states.map((state) => [state.id, toNode(state)]));
  if (type === "parallel") return { states: nodes };
  if (!initial || initial in nodes) return { states: nodes, initial: initial ?? states[0].id };
  // XState's initial state must be a child.
  return { states: { ...nodes, $start: { always: `#${initial}` } }, initial: "$start" };
}

function toNode(state) {
  const { id, type } = state;
  if (type === "history") return { id, type };
  const resets = (state.variables ?? []).map((v) => `${v.name} = ${initial(v)};`).join("");
  const node = {
    id,
    type: type === "choice" ? undefined : type,
    entry: [() => (entered.set(id, now), did.push(["enter", id])), ...action(resets + (state.entry ?? ""), id)],
    exit: [() => (entered.delete(id), did.push(["exit", id])), ...action(state.exit, id)],
    on: {},
    after: {},
    ...children(state),
  };
  addTransitions(node, id);
  return node;
}

// XState's own simulated clock does not fire each timer at its own instant.
const timers = new Set();
const clock = {
  setTimeout(fire, delay) {
    const timer = { fire, due: now + delay };
    timers.add(timer);
    return timer;
  },
  clearTimeout: (timer) => timers.delete(timer),
};

function wait(length) {
  const end = now + length;
  for (;;) {
    let next;
    for (const timer of timers) if (timer.due <= end && !(next?.due <= timer.due)) next = timer;
    if (!next) break;
    timers.delete(next);
    now = next.due;
    next.fire();
  }
  now = end;
}

const actor = createActor(createMachine(children(machine), { delays }), { clock });
const updates = states.filter((state) => state.update).map(({ id, update }) => [id, lambda(update, id)]);
const setDt = compile("(value) => (dt = value)");

function frame(length) {
  const event = { type: "update" };
  wait(length);
  setDt(length / 1e6);
  for (const [id, update] of updates) if (entered.has(id)) update({ event });
  actor.send(event);
}

function parse(text) {
  if (text.includes("=")) return compile(`() => (${text})`);
  const [, type, inside = ""] = text.match(/(\w+)(?:\((.*)\))?/);
  const values = compile(`[${translate(inside)}]`);
  const length = Math.round(values[0] * 1e6);
  if (type === "wait") return () => wait(length);
  return type === "update" ? () => frame(length) : () => actor.send({ type, values });
}

const leaves = states.filter((state) => !state.states).map((state) => state.id);
const vars = compile(`() => ({ ${variables.filter((v) => !v.const).map((v) => v.name)} })`);
let out = "";

function show(input) {
  const active = leaves.filter((id) => entered.has(id));
  out += JSON.stringify({ input, did, active, vars: vars(), time: now }) + "\n";
  did = [];
  if (out.length > 1 << 16) out = (writeSync(1, out), "");
}

const parsed = new Map();
actor.start();
show(null);
for (const input of readFileSync(process.argv[3], "utf8").split("\n").filter(Boolean)) {
  if (!parsed.has(input)) parsed.set(input, parse(input));
  parsed.get(input)();
  show(input);
}
writeSync(1, out);
