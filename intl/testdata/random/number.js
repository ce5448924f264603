// Intl.NumberFormat, on random locales, options and values.
'use strict';

const { count, random, integer, pick, maybe, locales } = require('./common.js');

const words = (text) => text.split(/\s+/);
const currencies = words('USD EUR JPY GBP CHF INR CNY BRL KWD CAD AUD RUB TRY KRW SEK PLN XOF CVE ZAR ILS XXX ABC');
const units = words(`acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit gigabyte gram
  hectare hour inch kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile mile-scandinavian
  milliliter millimeter millisecond minute month nanosecond ounce percent petabyte pound second stone terabit terabyte
  week yard year`);

function randomValue() {
  const sign = random() < 0.25 ? -1 : 1;
  return pick([
    () => sign * integer(0, 25),
    () => sign * Number(`${integer(1, 99999)}e${integer(-8, 12)}`),
    () => sign * Number(`${integer(1, 9999999)}e${integer(-5, 0)}`),
    () => sign * Number(`${pick([1, 2, 15, 25, 995, 9999])}e${integer(-4, 12)}`),
    () => pick([0, -0, 1, NaN, Infinity, -Infinity, 1000, 1e21, 2n ** 70n, '12345678901234567890.125', ' 0x1f ', '-1e-3']),
  ])();
}

function randomOptions() {
  const style = pick(['decimal', 'percent', 'currency', 'currency', 'unit', 'unit']);
  const options = {
    style,
    numberingSystem: maybe(words('latn arab arabext deva thai hanidec fullwide beng adlm'), 0.1),
    notation: maybe(words('compact compact scientific engineering'), 0.4),
    compactDisplay: maybe(['long']),
    signDisplay: maybe(words('always never exceptZero negative'), 0.3),
    useGrouping: maybe([true, false, 'min2', 'auto'], 0.3),
    minimumIntegerDigits: maybe([2, 5], 0.1),
    minimumFractionDigits: maybe([0, 1, 2], 0.2),
    maximumFractionDigits: maybe([1, 2, 3, 6], 0.2),
    minimumSignificantDigits: maybe([1, 2, 3], 0.1),
    maximumSignificantDigits: maybe([2, 3, 5], 0.15),
    roundingMode: maybe(words('ceil floor expand trunc halfCeil halfFloor halfTrunc halfEven'), 0.3),
    roundingPriority: maybe(['morePrecision', 'lessPrecision'], 0.1),
    roundingIncrement: maybe([2, 5, 25, 100], 0.05),
    trailingZeroDisplay: maybe(['stripIfInteger'], 0.1),
  };
  if (style === 'currency') {
    options.currency = pick(currencies);
    options.currencyDisplay = maybe(['code', 'name', 'narrowSymbol']);
    options.currencySign = maybe(['accounting'], 0.3);
  } else if (style === 'unit') {
    options.unit = random() < 0.3 ? `${pick(units)}-per-${pick(units)}` : pick(units);
    options.unitDisplay = pick(['long', 'short', 'narrow']);
  }
  return options;
}

for (let i = 0; i < count; i++) {
  const [locale, options, start, end] = [pick(locales), randomOptions(), randomValue(), randomValue()];
  const method = pick(words('format format format formatToParts formatToParts formatRange formatRangeToParts resolvedOptions'));
  let result;
  try {
    result = new Intl.NumberFormat(locale, options)[method](start, end);
    if (Array.isArray(result)) result = result.map((part) => Object.values(part).join(':')).join('|');
  } catch (error) {
    result = String(error);
  }
  console.log(locale, JSON.stringify(options), method, String(start), String(end), '=>', JSON.stringify(result));
}
