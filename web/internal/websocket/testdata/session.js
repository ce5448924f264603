// Each line of session.out is what Node 26 prints against the server of websocket_test.go.
const base = process.env.SERVER;
const show = (...values) => console.log(JSON.stringify(values));

function attempt(action) {
  try {
    action();
  } catch (error) {
    show(error.name, error.message);
  }
}

function session(path, protocols, opened, messages = Infinity, then = (socket) => socket.close()) {
  show(path);
  const socket = new WebSocket(base + path, protocols);
  let left = messages;
  socket.onopen = () => {
    show('open', socket.readyState, socket.protocol, socket.extensions);
    opened?.(socket);
  };
  socket.onmessage = (event) => {
    const { data, origin } = event;
    const shown = data instanceof Blob ? { blob: data.size } : data instanceof ArrayBuffer ? [...new Uint8Array(data)] : data.slice(0, 20);
    show(event instanceof MessageEvent, shown, origin === base.replace('http', 'ws'));
    if (--left === 0) then(socket);
  };
  socket.onerror = (event) => show('error', event instanceof ErrorEvent, event.message, event.error.name, socket.readyState);
  return new Promise((resolve) => {
    socket.onclose = (event) => resolve(show('close', event instanceof CloseEvent, event.code, event.reason, event.wasClean));
  });
}

function sendEachKind(socket) {
  socket.binaryType = 'arraybuffer';
  const bytes = new Uint8Array([1, 2, 3, 4]);
  for (const data of ['é', '', 7, bytes.buffer, bytes.subarray(1, 3), new DataView(bytes.buffer, 3), new Blob(['ab']), 'last']) socket.send(data);
  show(socket.bufferedAmount);
}

function closeBadly(socket) {
  show(socket.bufferedAmount);
  attempt(() => socket.close(1001));
  attempt(() => socket.close(1000, 'é'.repeat(62)));
  socket.close(4000, 'bye');
  socket.send('dropped');
  show(socket.readyState, socket.bufferedAmount);
}

async function main() {
  for (const url of ['x', 'ftp://127.0.0.1', `${base}/#`]) attempt(() => new WebSocket(url));
  for (const protocols of [['a', 'A'], 'a b', '']) attempt(() => new WebSocket(base, protocols));
  await session('/echo', ['other', 'chat'], sendEachKind, 8, closeBadly);
  await session('/echo', undefined, (socket) => socket.send(Buffer.alloc(100000)), 1);
  await session('/echo', 'chat', (socket) => socket.close(undefined, 'why'));
  await session('/compressed', undefined, (socket) => socket.send('z'.repeat(5000)), 1);
  await session('/echo', 'unknown');
  await session('/header', { headers: { 'X-Name': 'value' } });
  await session('/flood', undefined, undefined, 1, (socket) => socket.close(3001, 'enough'));
  for (const path of ['/drop', '/garbled', '/redirect', '/missing']) await session(path);
  const early = new WebSocket(`${base}/echo`);
  early.onerror = early.onclose = (event) => show(event.type, event.code);
  attempt(() => early.send('x'));
  early.close();
  show('after close');
}
main();
