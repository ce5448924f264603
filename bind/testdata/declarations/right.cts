// tsc accepts this, and it runs against the module.
import type { Date2, DeclaredPageEntry, Entry, Tree } from 'host';
import host = require('host');

export async function main(): Promise<string> {
  const entry: Entry = host.entry();
  const page: DeclaredPageEntry = await host.page({});
  const date: Date2 = host.date();
  const tree: Tree = host.echoTree({ a: { b: {} } });
  const [quotient, remainder]: [number, number] = host.math.divide(7, 2);
  const seen: unknown[] = [entry.at.getUTCFullYear(), entry.data.byteLength, entry['odd-key'], entry.id.length, entry.next?.id];
  seen.push(page.items.length, date.Day, Object.keys(tree), quotient, remainder, host.math.sum(1, 2, 3), host.delete());
  seen.push(host.apply((n) => String(n + 1)), await host.applyLater(async (n) => String(n + 2)), host.echo(entry).id);
  for (const [index, word] of host.pairs() ?? []) seen.push(index.toFixed(), word.toUpperCase());
  for await (const n of host.ticks() ?? []) seen.push(n.toFixed());
  for await (const chunk of host.open() ?? []) seen.push(chunk.byteLength);
  seen.push(host['"; */ }\n\u2028'].toFixed(), host.new());
  return seen.join(' ');
}
