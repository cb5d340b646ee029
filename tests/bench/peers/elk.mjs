// Lays out a JSON list of graphs by ELK, from standard input to standard output.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const ELK = createRequire(`${process.cwd()}/`)("elkjs");
const elk = new ELK();
const results = [];
for (const graph of JSON.parse(readFileSync(0, "utf8"))) {
  const start = process.cpuUsage();
  const result = await elk.layout(graph).catch((error) => ({ error: `${error}` }));
  const { user, system } = process.cpuUsage(start);
  results.push({ ...result, seconds: (user + system) / 1e6 });
}
console.log(JSON.stringify(results));
