'use strict';
const { count, integer, pick, maybe } = require('./common.js');

const calendars = ['buddhist', 'gregory', 'hebrew', 'islamic-civil', 'islamic-tbla', 'persian'];

for (let i = 0; i < count; i++) {
  const options = { calendar: pick(calendars), timeZone: 'UTC', year: 'numeric', month: pick(['numeric', 'long']), day: 'numeric' };
  const date = new Date((maybe([integer(-1e6, 5e4)], 0.3) ?? integer(-2e4, 4e4)) * 864e5);
  const parts = new Intl.DateTimeFormat('en', options).formatToParts(date);
  const fields = ['year', 'month', 'day'].map((type) => parts.find((part) => part.type === type).value);
  console.log(JSON.stringify([options, date, fields]));
}
