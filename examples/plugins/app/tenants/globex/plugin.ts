import { dollars } from 'money';
import { type Bill, bill, type Order } from 'shop';

/** The cheapest item is free. */
export function checkout(order: Order): Bill {
  const [free, ...items] = order.items.toSorted((a, b) => a.cents - b.cents);
  return { ...bill({ ...order, items }, 0), note: `You saved ${dollars(free.cents)}.` };
}
