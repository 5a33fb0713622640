use std::hint::black_box;

use throughline::tagged;

#[inline(never)]
fn step<const N: u32>() -> u32 {
    black_box(N)
}

#[inline(always)]
fn inlined<const N: u32>() -> u32 {
    step::<N>() + 1
}

macro_rules! own_lines {
    () => {
        step::<5>()
    };
}

macro_rules! numbered {
    ($number:literal, $code:expr) => {
        tagged!(("k", $number), step::<6>() + $code)
    };
}

#[inline(never)]
fn read(place: &u32) -> u32 {
    tagged!(("checked:all", "read"), *place) + 1
}

#[allow(dead_code)]
fn unused() -> u32 {
    tagged!(("k", "unused"), step::<9>())
}

fn main() {
    let mut sum = tagged!(("deep:inline"), inlined::<1>()) + tagged!(("k"), inlined::<2>());
    sum += tagged!(("checked:all"), step::<3>() + inlined::<4>());
    sum += tagged!(("k"), own_lines!());
    sum += numbered!(7, step::<7>()) + numbered!(8, step::<8>());
    let volatile = black_box(&raw mut sum);
    tagged!(("k", "primitive"), unsafe { volatile.write_volatile(1) });
    black_box(black_box(read as fn(&u32) -> u32)(&sum));
}
