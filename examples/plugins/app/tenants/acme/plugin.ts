import { type Bill, bill, customerOf, type Order } from 'shop';

/** One percent off for each year as a customer. */
export async function checkout(order: Order): Promise<Bill> {
  const customer = await customerOf(order);
  const years = order.placed.getUTCFullYear() - customer.since.getUTCFullYear();
  return { ...bill(order, years), note: `Thank you for ${years} years, ${customer.name}.` };
}
