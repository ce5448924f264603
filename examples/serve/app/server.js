import { Hono } from 'hono';
import { createElement as h, Suspense } from 'react';
import { renderToReadableStream } from 'react-dom/server.edge';
import { findStock } from 'warehouse'; // written in Go

async function Stock({ item }) {
  return h('p', null, `${await findStock(item)} in stock`);
}

// The browser gets the heading at once, and the stock when Go has found it.
function Page({ item }) {
  const stock = h(Suspense, { fallback: h('p', null, 'Counting…') }, h(Stock, { item }));
  return h('html', { lang: 'en' }, h('head', null, h('title', null, item)), h('body', null, h('h1', null, item), stock));
}

const app = new Hono();

app.get('/api/stock/:item', async (c) => c.json({ stock: await findStock(c.req.param('item')) }));

app.get('/', async (c) => {
  const page = await renderToReadableStream(h(Page, { item: c.req.query('item') ?? 'tea' }), { signal: c.req.raw.signal });
  return c.body(page, 200, { 'Content-Type': 'text/html; charset=utf-8' });
});

export default app;
