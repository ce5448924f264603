const fs = require('node:fs');
const path = require('node:path');
const { createLogger, format, transports } = require('winston');

const folder = fs.mkdtempSync(path.join(require('node:os').tmpdir(), 'winston-'));
const filename = path.join(folder, 'app.log');
const log = createLogger({
  format: format.combine(format.splat(), format.json()),
  defaultMeta: { app: 'shop' },
  transports: [new transports.Console({ format: format.simple() }), new transports.File({ filename, level: 'warn' })],
});
log.debug('hidden');
log.info('sold %d of %s', 3, 'tea');
log.child({ order: 7 }).warn('late', { days: 2 });
process.once('beforeExit', () => {
  console.log(fs.readFileSync(filename, 'utf8'));
  fs.rmSync(folder, { recursive: true });
});
