// Times each job. Given a folder, it also leaves there what it takes to replay the job's calls without JavaScript.
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');

const ROUNDS = 7;
const folder = process.argv[2];

const jobs = {
  async 'SHA-256 of 8 MiB by hash-wasm'() {
    const hasher = await require('hash-wasm').createSHA256();
    const content = new Uint8Array(8 << 20).fill(7);
    return () => hasher.init().update(content).digest();
  },
  async 'A sql.js query that groups 20,000 rows'() {
    const db = new (await require('sql.js')()).Database();
    db.run(`PRAGMA temp_store = memory; ATTACH ':memory:' AS shop;
      CREATE TABLE shop.sales AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
      SELECT i % 10 city, i * 37 % 101 amount FROM n`);
    const query = db.prepare('SELECT city, count(*), sum(amount) FROM shop.sales GROUP BY 1 ORDER BY 3 DESC, 1');
    return () => {
      const rows = [];
      while (query.step()) rows.push(query.get());
      query.reset();
      return rows.join(' ');
    };
  },
};

/** What the latest instance was made from, and the calls of its exports while `calls` is a list. */
const latest = { content: undefined, memory: undefined, calls: undefined };

function watchInstances() {
  const { compile, instantiate } = WebAssembly;
  const watched = ([name, value]) => {
    if (value instanceof WebAssembly.Memory) latest.memory = value;
    if (typeof value !== 'function') return [name, value];
    const recording = (...args) => {
      const result = value(...args);
      latest.calls?.push({ name, args: Array.from({ length: value.length }, (_, i) => Number(args[i] ?? 0)), result });
      return result;
    };
    return [name, recording];
  };
  WebAssembly.compile = (content) => {
    latest.content = Buffer.from(content);
    return compile(content);
  };
  WebAssembly.instantiate = async (source, imports) => {
    const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
    const instance = { exports: Object.fromEntries(Object.entries((await instantiate(module, imports)).exports).map(watched)) };
    return module === source ? instance : { module, instance };
  };
}

function record(run, index) {
  writeFileSync(join(folder, `${index}.wasm`), latest.content);
  writeFileSync(join(folder, `${index}.memory`), new Uint8Array(latest.memory.buffer));
  latest.calls = [];
  run();
  writeFileSync(join(folder, `${index}.json`), JSON.stringify(latest.calls));
  latest.calls = undefined;
}

async function main() {
  if (folder) watchInstances();
  const timings = [];
  for (const [name, prepare] of Object.entries(jobs)) {
    const run = await prepare();
    const sample = run();
    if (folder) record(run, timings.length);
    let milliseconds = Infinity;
    for (let i = 0; i < ROUNDS; i++) {
      const start = performance.now();
      run();
      milliseconds = Math.min(milliseconds, performance.now() - start);
    }
    timings.push({ name, sample, milliseconds });
  }
  console.log(JSON.stringify(timings));
}

main();
