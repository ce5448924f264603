const pino = require('pino');

const log = pino({ base: { app: 'shop' }, timestamp: false, redact: ['user.password'] }, pino.destination({ sync: true }));
log.debug('hidden');
log.info({ user: { name: 'Zoë', password: 'x' } }, 'signed in %d times', 3);
const loop = { big: 1n };
loop.self = loop;
log.child({ order: 7 }).warn(loop);
log.error(Object.assign(new TypeError('bad'), { stack: 'stack', code: 'E_BAD' }));
pino({ base: null, timestamp: false }).info('default destination');
