//! The reader of perf.data allocates what the file's sizes say. So those are checked first.

const ATTRIBUTE_SIZE: usize = 16;
const ATTRIBUTES: usize = 24;
const DATA: usize = 40;
const EVENT_TYPES: usize = 56;
const FEATURES: usize = 72;
const EVENT_DESCRIPTIONS: usize = 12;
const TRACE_RECORD: usize = 71;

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

    /// Each attribute ends with the section of its IDs.
    fn holds_its_ids(self) -> Option<()> {
        let (start, size) = (self.number(ATTRIBUTES, 8)?, self.number(ATTRIBUTE_SIZE, 8)?);
        let count = self.section(ATTRIBUTES)?.all.len().checked_div(size)?;
        (1..=count).try_for_each(|it| self.section((start + it * size).checked_sub(16)?).map(drop))
    }

    fn holds_its_records(self) -> Option<()> {
        let mut at = 0;
        while at < self.all.len() {
            let trace =
                if self.number(at, 4)? == TRACE_RECORD { self.number(at + 8, 8)? } else { 0 };
            at = (at + self.number(at + 6, 2).filter(|size| *size > 0)?).checked_add(trace)?;
        }
        (at == self.all.len()).then_some(())
    }
}

pub fn check(all: &[u8]) -> Option<()> {
    let file = Bytes { all, is_little_endian: all.starts_with(b"PERFILE2") };
    file.holds_its_ids().and(file.section(DATA)?.holds_its_records())?;
    // perf leaves this section empty.
    file.section(EVENT_TYPES).filter(|types| types.all.is_empty())?;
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
