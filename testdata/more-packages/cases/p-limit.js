const { setImmediate } = require('node:timers/promises');
const limit = require('p-limit').default(2);

async function job(number) {
  console.log('start', number, limit.activeCount, limit.pendingCount);
  await setImmediate();
  if (number === 3) throw 'three failed';
  return number * number;
}
Promise.allSettled([1, 2, 3, 4, 5].map((number) => limit(job, number))).then(console.log);
