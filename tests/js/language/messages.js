// Errors name the thing that went wrong.

const user = { name: "Ada", tags: 3 };
assertThrows(TypeError, () => user.save(), "user.save is not a function");
assertThrows(TypeError, () => user.save(...[1]), "user.save is not a function");
assertThrows(TypeError, () => user["na" + "me"](), 'user["na" + "me"] is not a function');
assertThrows(TypeError, () => (1 + 2).save(), "(1 + 2).save is not a function");
assertThrows(TypeError, () => new user.name(), "user.name is not a constructor");
assertThrows(TypeError, () => user.address.id, "Cannot read properties of undefined (reading 'id')");
assertThrows(TypeError, () => [...user.tags], "user.tags is not iterable");
assertThrows(TypeError, () => { for (const tag of user.tags); }, "user.tags is not iterable");
assertThrows(TypeError, () => { const [tag] = user.tags; }, "user.tags is not iterable");
assertThrows(TypeError, () => { user = null; }, "Assignment to constant variable.");
assertThrows(TypeError, () => { using it = user.tags; }, "3 is not disposable");
assertThrows(ReferenceError, () => nobody, "nobody is not defined");
assertThrows(ReferenceError, () => { late; let late; }, "Cannot access 'late' before initialization");

class Account {
  #balance = 0;
  static balanceOf(account) { return account.#balance; }
}
assertThrows(TypeError, () => Account(), "Class constructor Account cannot be invoked without 'new'");
assertThrows(TypeError, () => class extends user.tags {}, "Class extends value 3 is not a constructor or null");
assertThrows(TypeError, () => Account.balanceOf(user), /^Cannot read private member #balance from an object/);
assertThrows(ReferenceError, () => new (class extends Account { constructor() {} })(), /^Must call super/);

const selfish = (function* () { selfish.next(); })();
assertThrows(TypeError, () => selfish.next(), "Generator is already running");
