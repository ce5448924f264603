const { DateTime, Duration, Interval } = require('luxon');

const start = DateTime.fromISO('2024-03-09T12:00:00Z', { zone: 'utc', locale: 'en-US' });
const end = start.plus({ months: 1, days: 3 });
console.log(end.toISO(), end.toFormat('cccc d LLLL yyyy'), end.diff(start, ['weeks', 'days']).toObject());
console.log(Interval.fromDateTimes(start, end).length('hours'), Duration.fromISO('PT90M').as('hours'));
console.log(start.setZone('America/New_York').plus({ days: 1 }).toISO());
