//! The reader against objects that an independent writer makes from the format's specification.

mod writer;

use fastrand::Rng;
use llvm_tags::{Error, TagFile};
use writer::{Sections, random_sections};

/// Everything that the crate can say about a file.
fn read_all(bytes: &[u8]) -> Result<Vec<String>, Error> {
    let file = TagFile::parse(bytes)?;
    let mut lines = Vec::new();
    for record in file.records() {
        let (address, size, function) = (record.address(), record.size(), record.function());
        let last_byte = record.file_offset() + size - 1;
        assert!(file.at_file_offset(last_byte).any(|found| found.address() == address));
        let class: u8 = record.classes().map(|class| 1 << class as u8).sum();
        for tag in record.tags() {
            lines.push(format!(
                "{address} {size} {class} {function} {} {}",
                tag.kind(),
                tag.value()?
            ));
        }
    }
    let listed = file.listings(|_| true).flat_map(|listing| listing.lines);
    assert!(listed.filter(|line| line.record.is_some()).count() >= file.records().len());
    file.shared_addresses();
    Ok(lines)
}

fn error_after(change: impl FnOnce(&mut Sections)) -> String {
    let mut sections = random_sections(&mut Rng::with_seed(1));
    change(&mut sections);
    read_all(&sections.object()).unwrap_err().to_string()
}

#[test]
fn what_was_written_is_read() {
    for seed in 0..100 {
        let sections = random_sections(&mut Rng::with_seed(seed));
        assert_eq!(read_all(&sections.object()).unwrap(), sections.expected, "seed {seed}");
    }
}

#[test]
fn a_lookup_finds_only_the_record_that_holds_the_address() {
    let bytes = random_sections(&mut Rng::with_seed(2)).object();
    let file = TagFile::parse(&bytes).unwrap();
    for address in 0..1000 {
        let holders =
            file.records().filter(|r| (r.address()..r.address() + r.size()).contains(&address));
        let found = file.at_address(address).map(|record| record.address());
        assert!(found.eq(holders.map(|record| record.address())), "at {address}");
    }
}

#[test]
fn damage_anywhere_gives_an_error_or_a_reading_and_no_panic() {
    let mut refused = 0;
    for seed in 0..2000 {
        let mut rng = Rng::with_seed(seed);
        let mut bytes = random_sections(&mut rng).object();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..bytes.len());
            bytes[at] = [0, 0x80, 0xff, rng.u8(..)][rng.usize(..4)];
        }
        refused += usize::from(read_all(&bytes).is_err());
    }
    assert!(refused > 200, "only {refused} were refused");
}

#[test]
fn each_fault_has_its_own_message() {
    assert!(error_after(|s| s.chunks.clear()).contains("has no tags"));
    assert!(error_after(|s| s.chunks.truncate(s.chunks.len() - 1)).contains("is truncated"));
    assert!(error_after(|s| s.table.truncate(s.table.len() - 1)).contains("is truncated"));
    assert!(error_after(|s| s.chunks[0] = 3).contains("format version 3"));
    assert!(error_after(|s| s.code.truncate(1)).contains("damaged: a function runs past"));
    assert!(matches!(read_all(b"int main;"), Err(Error::NotElf)));
    assert!(matches!(read_all(b"\x7fELF\x02"), Err(Error::BadElf(_))));
}
