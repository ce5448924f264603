'use strict';
const { count, integer, pick, maybe, locales } = require('./common.js');

const zones = [...Intl.supportedValuesOf('timeZone'), 'UTC', 'Etc/GMT+5', '+05:30', '-00:00', 'us/pacific', 'Asia/Kolkata', 'CET'];
const styles = ['short', 'long', 'shortOffset', 'longOffset', 'shortGeneric', 'longGeneric'];

for (let i = 0; i < count; i++) {
  const locale = maybe(['en', 'en-GB'], 0.1) ?? pick(locales);
  const options = { timeZone: pick(zones), timeZoneName: pick(styles), hour: 'numeric' };
  const time = Date.UTC(maybe([integer(1880, 2060)], 0.2) ?? integer(1970, 2030), 0, integer(1, 365), integer(0, 23));
  const format = new Intl.DateTimeFormat(locale, options);
  const name = format.formatToParts(time).find((part) => part.type === 'timeZoneName');
  console.log(JSON.stringify([locale, options, new Date(time), format.resolvedOptions().timeZone, name.value]));
}
