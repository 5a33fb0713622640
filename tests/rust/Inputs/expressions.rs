#![forbid(unsafe_code)]

use std::hint::black_box;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use throughline::tagged;

/// Each call is known by its number.
#[inline(never)]
fn step<const N: u32>() -> u32 {
    black_box(N)
}

macro_rules! labelled {
    ($label:literal, $code:expr) => {
        tagged!(("k", $label), $code)
    };
}

macro_rules! always_alike {
    () => {
        tagged!(("k", "in a macro"), step::<14>())
    };
}

#[collapse_debuginfo(yes)]
macro_rules! collapsing {
    () => {
        step::<15>()
    };
}

fn leaves_early(fails: bool) -> Option<u32> {
    let value = tagged!(("k", "question"), {
        let first = step::<1>();
        black_box((!fails).then_some(first))? + step::<2>()
    });
    Some(value + step::<3>())
}

fn generic<T: From<u32>>() -> T {
    T::from(tagged!(("k", "generic"), step::<4>()))
}

async fn waits() -> u32 {
    let mut is_first = true;
    let once = std::future::poll_fn(|_| match std::mem::take(&mut is_first) {
        true => Poll::Pending,
        false => Poll::Ready(0),
    });
    step::<5>() + tagged!(("k", "async"), step::<6>() + once.await + step::<7>()) + step::<8>()
}

const fn constant() -> u32 {
    tagged!(("k", "constant"), 1 + 2) * 2
}

#[rustfmt::skip]
fn after_wide_letters() -> u32 {
    let ééééééééééééééééééééééééééééééé = step::<17>() + tagged!(("k", "é"), step::<18>()) + step::<19>();
    ééééééééééééééééééééééééééééééé
}

fn main() {
    const { assert!(constant() == 6) };
    let mut sum = leaves_early(black_box(false)).unwrap_or_default();
    sum += generic::<u32>() + generic::<u64>() as u32;
    let mut future = pin!(waits());
    sum += loop {
        if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            break value;
        }
    };
    let inside = || tagged!(("k", "in a closure"), step::<9>());
    let around = tagged!(("k", "around a closure"), || step::<10>());
    sum += inside() + around();
    sum += tagged!(("k", "outer", -1), step::<11>() + tagged!(("k", "\"\n", 0xff), step::<12>()));
    sum += labelled!("passed in", step::<13>()) + always_alike!();
    sum += tagged!(("k", "collapsed"), collapsing!()) + step::<16>();
    println!("{}", sum + after_wide_letters());
}
