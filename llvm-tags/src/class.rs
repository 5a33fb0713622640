/// What an instruction does. One instruction may be of several classes, or of none.
#[derive(Clone, Copy, Debug, Eq, PartialEq, clap::ValueEnum)]
pub enum Class {
    Call,
    Load,
    Store,
    Branch,
    Return,
}

impl Class {
    /// In the order of their bits in a record.
    const ALL: [Self; 5] = [Self::Call, Self::Load, Self::Store, Self::Branch, Self::Return];

    pub(crate) fn of_bits(bits: u8) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |class| bits >> *class as u8 & 1 != 0)
    }

    pub fn name(self) -> &'static str {
        ["call", "load", "store", "branch", "return"][self as usize]
    }
}
