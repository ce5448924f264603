'use strict';
const { count, integer, pick, maybe, locales } = require('./common.js');

const words = ['a', 'Iris', 'hijo', 'hielo', 'HIA', 'oso', 'Hola', '8', '11', '11 000', '110', 'שלום', '漢', '', ' b ', '{0}', '\ud800'];

for (let i = 0; i < count; i++) {
  const locale = maybe(['es', 'es-MX', 'he'], 0.1) ?? pick(locales);
  const options = { type: maybe(['conjunction', 'disjunction', 'unit'], 0.8), style: maybe(['long', 'short', 'narrow'], 0.8) };
  const list = Array.from({ length: integer(0, 5) }, () => pick(words));
  const format = new Intl.ListFormat(locale, options);
  console.log(JSON.stringify([locale, options, list, format.format(list), format.formatToParts(list), format.resolvedOptions()]));
}
