use throughline::tagged;

/// ```
/// assert_eq!(ledger::total([1_u8, 2]), 3);
/// ```
#[throughline::tag("entry", "total")]
#[inline(never)]
pub fn total<T: Into<i64>>(amounts: impl IntoIterator<Item = T>) -> i64 {
    let mut sum = 0;
    tagged!(
        ("bound", 100),
        for amount in amounts {
            sum = tagged!(("money", "book"), book(sum, amount.into()));
        }
    );
    sum
}

#[inline(never)]
fn book(balance: i64, amount: i64) -> i64 {
    balance.checked_add(amount).expect("the balance fits")
}
