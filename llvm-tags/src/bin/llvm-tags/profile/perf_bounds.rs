//! The reader of perf.data allocates what the file's sizes say. So those are checked first.

const ATTRIBUTES: usize = 24;
const DATA: usize = 40;
const EVENT_TYPES: usize = 56;
const FEATURES: usize = 72;
const EVENT_DESCRIPTIONS: usize = 12;

#[derive(Clone, Copy)]
struct Bytes<'b> {
    all: &'b [u8],
    is_little_endian: bool,
}

impl Bytes<'_> {
    fn number(self, at: usize, size: usize) -> Option<usize> {
        let digits = self.all.get(at..)?.get(..size)?.iter();
        let append = |sum: u64, byte: &u8| sum << 8 | u64::from(*byte);
        let number =
            if self.is_little_endian { digits.rfold(0, append) } else { digits.fold(0, append) };
        number.try_into().ok()
    }

    /// The part whose offset and size stand at `at`.
    fn section(self, at: usize) -> Option<Self> {
        let all = self.all.get(self.number(at, 8)?..)?.get(..self.number(at + 8, 8)?)?;
        Some(Self { all, ..self })
    }

    fn holds_its_events(self) -> Option<()> {
        let (mut at, attribute_size) = (8, self.number(4, 4)?);
        for _ in 0..self.number(0, 4)? {
            at += attribute_size;
            at += 8 + 8 * self.number(at, 4)? + self.number(at + 4, 4)?;
        }
        (at <= self.all.len()).then_some(())
    }
}

pub fn check(all: &[u8]) -> Option<()> {
    let file = Bytes { all, is_little_endian: all.starts_with(b"PERFILE2") };
    file.section(ATTRIBUTES).and(file.section(EVENT_TYPES)).and(file.section(DATA))?;
    let mut entry = file.number(DATA, 8)? + file.number(DATA + 8, 8)?;
    for feature in 0..256 {
        if file.number(FEATURES + feature / 64 * 8, 8)? >> (feature % 64) & 1 == 1 {
            let section = file.section(entry)?;
            entry += 16;
            if feature == EVENT_DESCRIPTIONS {
                section.holds_its_events()?;
            }
        }
    }
    Some(())
}
