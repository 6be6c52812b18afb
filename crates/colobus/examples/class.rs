//! Makes a Rust struct a class, and prints its TypeScript declaration.

use colobus::{Error, Function, Held, Instance, Result, Runtime};

struct Account {
    balance: u32,
    watcher: Option<Held<Function>>,
}

/// Money, in cents.
#[colobus::class]
impl Account {
    #[constructor]
    fn new(balance: Option<u32>) -> Account {
        Account { balance: balance.unwrap_or(0), watcher: None }
    }

    #[getter]
    fn balance(&self) -> u32 {
        self.balance
    }

    /// Calls `watcher` with each amount that leaves the account.
    pub fn watch(&mut self, watcher: Held<Function>) {
        self.watcher = Some(watcher);
    }

    /// Throws a RangeError if the balance is too low.
    pub fn pay_to(this: &Instance<Self>, payee: Instance<Self>, amount: u32) -> Result<()> {
        // With `this` in place of `&mut self`, each borrow ends before the watcher runs, so it can read the accounts.
        this.borrow_mut()?.withdraw(amount)?;
        payee.borrow_mut()?.balance += amount;
        let watcher = this.borrow()?.watcher.clone();
        watcher.map_or(Ok(()), |watcher| watcher.get()?.call((amount,)))
    }

    fn withdraw(&mut self, amount: u32) -> Result<()> {
        self.balance =
            self.balance.checked_sub(amount).ok_or_else(|| Error::named("RangeError", "Not enough money"))?;
        Ok(())
    }
}

fn main() -> Result<()> {
    let js = Runtime::new()?;
    js.expose::<Account>()?;
    let savings: Instance<Account> = js.eval(
        "const wallet = new Account(500), savings = new Account(), payments = [];
         wallet.watch(amount => payments.push([amount, wallet.balance]));
         wallet.payTo(savings, 120);
         savings",
    )?;
    assert_eq!(savings.borrow()?.balance, 120);
    assert_eq!(js.eval::<Vec<(u32, u32)>>("payments")?, [(120, 380)]);
    print!("{}", js.declarations());
    Ok(())
}
