const { digest } = require('./inputs.js');
const jobs = require('./jobs.js');

/**
 * Runs a job up to five times, and starts no run after three seconds.
 * @param {string} name
 * @param {number} size
 * @returns {string} the result's digest, then the fastest time in milliseconds
 */
exports.measure = (name, size) => {
  const work = jobs[name](size);
  let best = Infinity, result;
  for (let run = 0, start = Date.now(); run < 5 && Date.now() - start < 3000; run++) {
    const before = performance.now();
    result = work();
    best = Math.min(best, performance.now() - before);
  }
  return `${digest(result)} ${best.toFixed(3)}`;
};
