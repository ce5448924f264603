const fs = require('node:fs');
const path = require('node:path');
const dotenv = require('dotenv');

const folder = fs.mkdtempSync(path.join(require('node:os').tmpdir(), 'dotenv-'));
const file = path.join(folder, '.env');
fs.writeFileSync(file, '# Settings\nSHOP_NAME="Café\\nBar"\nexport SHOP_PORT=80 # plain\nSHOP_MODE=test\n');
process.env.SHOP_MODE = 'live';
console.log(dotenv.config({ path: file, quiet: true }), process.env.SHOP_PORT, process.env.SHOP_MODE);
fs.rmSync(folder, { recursive: true });
console.log(dotenv.config({ path: file, quiet: true }).error.code);
