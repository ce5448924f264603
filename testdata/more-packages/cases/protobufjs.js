const protobuf = require('protobufjs');

const { root } = protobuf.parse(`syntax = "proto3";
message Order { enum State { NEW = 0; PAID = 1; }
  int64 id = 1; string name = 2; repeated double prices = 3; map<string, sint32> stock = 4; State state = 5; bytes tag = 6; }`);
const Order = root.lookupType('Order');
const order = Order.fromObject({ id: '9007199254740993', name: 'Café ☕'.repeat(8), prices: [1.5, -2], stock: { tea: -3 }, state: 'PAID', tag: 'AQID' });
const bytes = Order.encode(order).finish();
console.log(bytes.toString('hex'));
console.log(Order.toObject(Order.decode(bytes), { longs: String, enums: String }), Order.verify({ name: 1 }));
