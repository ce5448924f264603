// One request for each question that the resolver asks of a filesystem.
for (const request of [
  './lib', './lib/', './lib/_private', './settings', '#settings',
  'legacy', 'legacy/lib', '@scope/mapped', '@scope/mapped/extra', '@scope/mapped/dist/main.js',
  './absent', 'absent', './settings.json/', './settings.json/below', './node_modules', './nul\0',
]) {
  let outcome;
  try {
    const exports = require(request);
    outcome = `${require.resolve(request)} ${exports.from}`;
  } catch (error) {
    outcome = error.code;
  }
  console.log(`${JSON.stringify(request)} ${outcome}`);
}
