// Prints each loop's best time for one call, as JSON.
const CALLS = 2000;
const ROUNDS = 15;

const euros = { style: 'currency', currency: 'EUR' };
const long = { dateStyle: 'long', timeStyle: 'short', timeZone: 'Europe/Berlin' };
const number = new Intl.NumberFormat('de', euros);
const date = new Intl.DateTimeFormat('de', long);
const plurals = new Intl.PluralRules('pl');
const relative = new Intl.RelativeTimeFormat('fr');
const list = new Intl.ListFormat('en');
const collator = new Intl.Collator('de');
const names = ['Äpfel', 'Zebra', 'apfel', 'Birne', 'Öl'];
const numeric = new Intl.Collator('da', { numeric: true });
const paths = [10, 9, 120, 11, 2].map((n) => `src/components/Item${n}.js`);

const loops = {
  'NumberFormat format': (i) => number.format(i * 1.37),
  'DateTimeFormat format': (i) => date.format(i * 1e9),
  'NumberFormat formatToParts': (i) => number.formatToParts(i * 1.37).length,
  'DateTimeFormat formatToParts': (i) => date.formatToParts(i * 1e9).length,
  'PluralRules select': (i) => plurals.select(i),
  'RelativeTimeFormat format': (i) => relative.format(i, 'day'),
  'ListFormat format': () => list.format(names),
  'Collator compare': (i) => collator.compare(names[i % 5], names[i % 3]),
  'Collator compare, numeric': (i) => numeric.compare(paths[i % 5], paths[i % 3]),
  'String localeCompare': (i) => names[i % 5].localeCompare(names[i % 3]),
  'The same loop without Intl': (i) => names[i % 5].startsWith(names[i % 3]),
  'Number toLocaleString': (i) => (i * 1.37).toLocaleString('de'),
  'Number toLocaleString, options': (i) => (i * 1.37).toLocaleString('de', euros),
  'Date toLocaleString': (i) => new Date(i * 1e9).toLocaleString('de'),
  'Date toLocaleString, options': (i) => new Date(i * 1e9).toLocaleString('de', long),
};

function time([name, call]) {
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    for (let i = 0; i < CALLS; i++) call(i);
    best = Math.min(best, performance.now() - start);
  }
  return { name, sample: String(call(1234)), nanoseconds: (best * 1e6) / CALLS };
}

console.log(JSON.stringify(Object.entries(loops).map(time)));
