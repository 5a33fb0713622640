use std::num::ParseIntError;

use throughline::tagged;

#[inline(never)]
fn amount(word: &str) -> Result<i32, ParseIntError> {
    word.parse()
}

fn main() -> Result<(), ParseIntError> {
    let words = std::env::args().skip(1);
    let amounts = words.map(|word| tagged!(("input", "untrusted"), amount(&word)));
    let amounts = amounts.collect::<Result<Vec<_>, _>>()?;
    println!("{}", tagged!(("money", "total"), ledger::total(amounts)));
    Ok(())
}
