// Date's local methods, in the zone that TZ names.
'use strict';
const { count, integer, pick, maybe } = require('./common.js');

const units = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];
const argument = () => maybe([NaN, 1e20, '7', 1.9, -0.5, null, 2024], 0.1) ?? integer(-3, 40);

for (let i = 0; i < count; i++) {
  const year = maybe([integer(-300, 3000), NaN], 0.2) ?? integer(1970, 2040);
  const fields = [year, maybe([2, 9, 10]) ?? integer(0, 11), integer(1, 31), integer(0, 4), integer(0, 59)].slice(0, integer(2, 7));
  const date = new Date(...fields);
  const made = [date.getTime(), String(date), date.getTimezoneOffset(), date.getDay(), units.map((unit) => date[`get${unit}`]())];
  const parsed = Date.parse(`${date.toDateString()} 2:30`);
  const [unit, values] = [pick(units), Array.from({ length: integer(0, 4) }, argument)];
  console.log(JSON.stringify([fields, made, parsed, unit, values, date[`set${unit}`](...values), date.getTime()]));
}
