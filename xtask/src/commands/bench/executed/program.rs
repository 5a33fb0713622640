//! Random C made of the shapes that the optimizer rewrites: guards, fills, copies and loops.

use fastrand::Rng;

const FUNCTIONS: usize = 12;

pub const DECLARATIONS: &str = "
struct Pair { int low, high; };
struct Big { int part[16]; };
struct Arena {
  long round;
  int a[96], b[96], c[96], index[96], one, two, three;
  short small[96];
  struct Pair pair[96];
  struct Big big[4];
};
extern struct Arena m;
";

/// `A` and `B` are arrays, `S` and `T` scalars, `C` and `D` conditions, `V` a value, `K` a small
/// number, `N` a trip count and `@` a statement.
const SHAPES: [&str; 27] = [
    "S = V;",
    "r += A[K];",
    "if (C) r += S;",
    "r += C ? S : T;",
    "r += *(C ? &S : &T);",
    "S = x; if (C) S = y;",
    "if (C) S = x; else S = y;",
    "if (C) S = 9; if (D) S = 9;",
    "if (C) { r += S; T = r; } else { r -= S; A[K] = r; }",
    "if (C) S = y; r += S;",
    "check(C); r += S;",
    "A[0] = 0; A[1] = 0; A[2] = 0; A[3] = 0; A[4] = 0;",
    "A[8] = B[0] + x; A[9] = B[1] + x; A[10] = B[2] + x; A[11] = B[3] + x;",
    "m.small[0] = x; m.small[1] = x >> 16;",
    "m.pair[K] = m.pair[K + 8];",
    "{ struct Big t = m.big[0]; m.big[1] = t; }",
    "{ struct Big t = m.big[2]; r += t.part[y & 15]; }",
    "for (int i = 0; i < N; i++) A[i] = 0;",
    "for (int i = 0; i < N; i++) { m.pair[i].low = 0; m.pair[i].high = 0; }",
    "for (int i = 0; i < N; i++) A[i] = B[i];",
    "for (int i = 0; i < N; i++) A[i] = B[m.index[i]] + V;",
    "for (int i = 0; i < N; i++) if (m.index[i] & 1) r += A[i];",
    "for (int i = 0; i < N; i++) { m.pair[i].low += x; m.pair[i].high += x; }",
    "for (int i = 0; i < N; i++) if (A[i] > x) S += T;",
    "for (int i = 0; i < N; i++) { check(i + x != 40); r += S; }",
    "if (C) { @ @ }",
    "for (int j = 0; j < (y & 3); j++) { @ }",
];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn statement(rng: &mut Rng, may_nest: bool) -> String {
    let shapes = Vec::from_iter(SHAPES.into_iter().filter(|it| may_nest || !it.contains('@')));
    let shape = pick(rng, &shapes);
    let (mut arrays, mut scalars) = (["m.a", "m.b", "m.c"], ["m.one", "m.two", "m.three"]);
    rng.shuffle(&mut arrays);
    rng.shuffle(&mut scalars);
    let conditions = ["x > 3", "y & 1", "x == y", "r & 2", "y < 5"];
    let (number, trips) = (rng.usize(..8).to_string(), pick(rng, &["64", "(x & 63)", "4", "80"]));
    let mut text = String::new();
    for (at, letter) in shape.char_indices() {
        // The capitals of type names stay.
        let is_alone = !shape[at + 1..].starts_with(|next: char| next.is_ascii_lowercase());
        text += &match letter {
            'A' | 'B' if is_alone => arrays[usize::from(letter == 'B')].to_owned(),
            'S' | 'T' => scalars[usize::from(letter == 'T')].to_owned(),
            'C' | 'D' => pick(rng, &conditions).to_owned(),
            'V' => pick(rng, &["x", "y", "r", "7"]).to_owned(),
            'K' => number.clone(),
            'N' => trips.to_owned(),
            '@' => statement(rng, false),
            _ => letter.to_string(),
        };
    }
    text
}

pub fn generate(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut text = format!("{DECLARATIONS}void check(int holds);\n");
    for function in 0..FUNCTIONS {
        let body = Vec::from_iter((0..rng.usize(1..4)).map(|_| statement(&mut rng, true)));
        let body = body.join("\n  ");
        text +=
            &format!("int f{function}(int x, int y) {{\n  int r = y;\n  {body}\n  return r;\n}}\n");
    }
    let names = String::from_iter((0..FUNCTIONS).map(|function| format!("f{function}, ")));
    text + &format!("int (*const functions[])(int, int) = {{{names}0}};\n")
}
