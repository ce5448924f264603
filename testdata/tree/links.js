// The test links node_modules/linked into the store, as pnpm does. The package
// finds its sibling only from its real folder.
console.log(require.resolve('linked'));
console.log(require('linked').from);
console.log(require('linked') === require('./node_modules/.store/linked/node_modules/linked'));
