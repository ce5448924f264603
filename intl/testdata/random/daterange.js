'use strict';
const { count, integer, pick, maybe, locales } = require('./common.js');

const digits = ['numeric', '2-digit'];
const words = ['long', 'short', 'narrow'];
const styles = ['full', 'long', 'medium', 'short'];
const date = () => ({
  weekday: maybe(words, 0.25),
  era: maybe(words, 0.1),
  year: maybe(digits, 0.7),
  month: maybe([...digits, ...words], 0.85),
  day: maybe(digits, 0.8),
});
const time = () => ({
  dayPeriod: maybe(words, 0.05),
  hour: maybe(digits, 0.95),
  minute: maybe(digits, 0.8),
  second: maybe(digits, 0.25),
  fractionalSecondDigits: maybe([1, 3], 0.03),
  timeZoneName: maybe(['short', 'long', 'shortOffset', 'longGeneric'], 0.15),
});
const shapes = [date, date, time, () => ({ ...date(), ...time() }), () => ({ dateStyle: maybe(styles, 0.7), timeStyle: maybe(styles) })];

for (let i = 0; i < count; i++) {
  const locale = maybe(['en'], 0.1) ?? pick(locales);
  const options = { ...pick(shapes)(), hourCycle: maybe(['h11', 'h12', 'h23', 'h24'], 0.15) };
  options.timeZone = pick(['UTC', 'America/New_York', 'Asia/Tokyo']);
  const start = Date.UTC(integer(1990, 2030), 0, integer(1, 365), 0, 0, integer(0, 86399));
  const end = start + integer(-1, 9) * pick([50, 3e3, 2e5, 36e5, 36e5, 864e5, 864e5, 2e9, 2e10, -1e13]);
  const format = new Intl.DateTimeFormat(locale, options);
  const parts = format.formatRangeToParts(start, end).map((part) => `${part.type} ${part.source}`);
  console.log(JSON.stringify([locale, options, start, end, format.formatRange(start, end), parts.join()]));
}
