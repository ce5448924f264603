// main.js JOB SIZE prints the job's digest, then its fastest time in milliseconds.
const [name, size] = process.argv.slice(2);
console.log(require('./measure.js').measure(name, Number(size)));
