'use strict';

const { count, random, integer, pick, maybe, locales } = require('./common.js');

const named = ['narrow', 'short', 'long'];
const numeric = ['numeric', '2-digit'];
const styles = ['full', 'long', 'medium', 'short'];
const cycles = ['h11', 'h12', 'h23', 'h24'];
const zones = ['UTC', 'America/New_York', 'Europe/Berlin', 'Asia/Kolkata', 'Australia/Sydney', '+05:45'];

function components() {
  const [date, time] = [pick([0, 0.5, 0.9]), pick([0, 0.5, 0.9])];
  return {
    weekday: maybe(named, date / 2),
    era: maybe(named, date / 5),
    year: maybe(numeric, date),
    month: maybe([...named, ...numeric], date),
    day: maybe(numeric, date),
    dayPeriod: maybe(named, time / 5),
    hour: maybe(numeric, time),
    minute: maybe(numeric, time),
    second: maybe(numeric, time / 2),
    fractionalSecondDigits: maybe([1, 2, 3], time / 5),
    timeZoneName: maybe(['short', 'long', 'shortOffset', 'longOffset', 'shortGeneric', 'longGeneric'], 0.15),
  };
}

for (let i = 0; i < count; i++) {
  const locale = pick(locales) + (random() < 0.05 ? `-u-hc-${pick(cycles)}` : '');
  const options = {
    ...(random() < 0.3 ? { dateStyle: maybe(styles, 0.7), timeStyle: maybe(styles, 0.7) } : components()),
    hour12: maybe([true, false], 0.15),
    hourCycle: maybe(cycles, 0.15),
    numberingSystem: maybe(['latn', 'arab', 'deva', 'hanidec'], 0.05),
    calendar: maybe(['gregory', 'buddhist'], 0.03),
    timeZone: pick(zones),
  };
  const time = integer(0, 2e12);
  const format = new Intl.DateTimeFormat(locale, options);
  const resolved = format.resolvedOptions();
  // Node aborts in formatToParts where a pattern has the year of the week, which resolvedOptions does not show.
  const types = options.year && !resolved.year ? [] : format.formatToParts(time).map((part) => part.type);
  console.log([locale, JSON.stringify(options), time, format.format(time), types, JSON.stringify(resolved)].join('\t'));
}
