//! Gives scripts an async Rust function, and awaits their promises under tokio.

use std::time::Duration;

use colobus::{Global, Promise, Runtime};

async fn price_of(item: String) -> Result<u32, String> {
    tokio::time::sleep(Duration::from_millis(10)).await;
    match item.as_str() {
        "tea" => Ok(250),
        "cake" => Ok(400),
        _ => Err(format!("There is no {item}")),
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> colobus::Result<()> {
    let js = Runtime::new()?;
    js.install(&[Global::Timers])?;
    js.define("priceOf", price_of)?;
    js.eval::<()>(
        "async function total(items) {
           await new Promise(resolve => setTimeout(resolve, 5));
           const prices = await Promise.all(items.map(item => priceOf(item)));
           return prices.reduce((sum, price) => sum + price);
         }",
    )?;

    let total = js.call::<Promise<u32>>("total", (["tea", "cake"],))?.await?;
    assert_eq!(total, 650);
    let error = js.call::<Promise<u32>>("total", (["soup"],))?.await.unwrap_err();
    assert_eq!(error.message(), "There is no soup");
    println!("{total}; {error}");
    Ok(())
}
