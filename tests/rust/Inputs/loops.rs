use std::hint::black_box;

use throughline::tagged;

#[inline(never)]
fn step(number: u32) -> u32 {
    black_box(number)
}

macro_rules! twice {
    ($code:expr) => {
        for _ in 0..step(2) {
            $code;
        }
    };
}

#[inline(never)]
fn nest(count: u32) {
    for _ in 0..count {
        step(0);
        tagged!(
            ("l", "middle"),
            'middle: for row in 0..count {
                for column in 0..count {
                    if step(row + column) == 99 {
                        continue 'middle;
                    }
                }
            }
        );
    }
}

#[inline(never)]
fn forms(mut count: u32) {
    tagged!(
        ("l", "while"),
        while let Some(fewer) = count.checked_sub(step(1)) {
            count = fewer;
        }
    );
    let _ = tagged!(
        ("l", "loop"),
        loop {
            if step(0) == 0 {
                break count;
            }
        }
    );
}

#[inline(never)]
fn with_macro(count: u32) {
    tagged!(
        ("l", "around a macro"),
        for _ in 0..count {
            twice!(step(3));
            tagged!(("k", "last"), step(8));
        }
    );
}

#[allow(clippy::never_loop)]
#[inline(never)]
fn never_repeats(count: u32) {
    for _ in 0..count {
        tagged!(
            ("l", "never"),
            while step(1) == 1 {
                for _ in 0..count {
                    step(4);
                }
                break;
            }
        );
        step(5);
    }
}

#[throughline::tag("f", "generic")]
#[throughline::tag("f", "second")]
#[inline(never)]
fn generic<T: Into<u32>>(count: T) {
    let closure = black_box(|| step(6));
    tagged!(
        ("l", "generic"),
        for _ in 0..count.into() {
            closure();
        }
    );
}

#[throughline::tag("f", "async")]
async fn later(count: u32) {
    tagged!(
        ("l", "async"),
        for _ in 0..count {
            step(7);
        }
    );
}

#[throughline::tag("f", "empty")]
#[inline(never)]
fn empty() {}

fn main() {
    let count = step(3);
    nest(count);
    forms(count);
    with_macro(count);
    never_repeats(count);
    generic(count);
    generic(count as u8);
    black_box(empty as fn())();
    let mut future: std::pin::Pin<Box<dyn Future<Output = ()>>> = black_box(Box::pin(later(count)));
    let _ = future.as_mut().poll(&mut std::task::Context::from_waker(std::task::Waker::noop()));
}
