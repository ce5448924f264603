const path = require('node:path');
const glob = require('fast-glob');

(async () => {
  const cwd = path.dirname(require.resolve('fast-glob/package.json'));
  console.log(glob.sync('out/{readers,utils}/*.js', { cwd, ignore: ['**/s*'] }).sort());
  console.log((await glob('**', { cwd, onlyDirectories: true, ignore: ['node_modules'] })).sort());
  const sizes = [];
  for await (const entry of glob.stream('+(LICENSE|README.md)', { cwd, stats: true })) sizes.push([entry.name, entry.stats.size]);
  console.log(sizes.sort());
})();
