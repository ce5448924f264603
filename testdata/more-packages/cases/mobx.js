const { autorun, flow, makeAutoObservable, runInAction, toJS, when } = require('mobx');

class Cart {
  prices = new Map();
  tags = [];
  constructor() {
    makeAutoObservable(this);
  }
  get total() {
    return [...this.prices.values()].reduce((sum, price) => sum + price, 0);
  }
}
const cart = new Cart();
autorun(() => console.log(cart.total, cart.tags.join()));
runInAction(() => {
  cart.prices.set('tea', 3).set('cake', 4);
  cart.tags.push('gift');
});
when(() => cart.total > 10).then(() => console.log(toJS(cart)));
flow(function* () {
  cart.prices.set('pot', yield Promise.resolve(20));
})();
