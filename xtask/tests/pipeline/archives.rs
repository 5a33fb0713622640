//! Source archives that have the pinned checksum, but not what an archive should hold.

use std::io::Write;

use tar::{EntryType, Header};

use crate::checkout::Checkout;

/// Written by hand, since the `tar` crate will not write such names.
pub fn entry(kind: EntryType, name: &str, target: &str, size: u64) -> Vec<u8> {
    let mut header = Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.as_old_mut().linkname[..target.len()].copy_from_slice(target.as_bytes());
    header.set_entry_type(kind);
    header.set_mode(0o644);
    header.set_size(size);
    header.set_cksum();
    header.as_bytes().to_vec()
}

pub fn xz(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = liblzma::write::XzEncoder::new(Vec::new(), 0);
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn file(name: &str) -> Vec<u8> {
    entry(EntryType::Regular, name, "", 0)
}

fn link(name: &str, target: &str) -> Vec<u8> {
    entry(EntryType::Symlink, name, target, 0)
}

#[test]
fn nothing_may_lead_outside_or_past_the_limit() {
    let mut checkout = Checkout::new();
    let (good, outside) = (checkout.archive.clone(), checkout.path("outside"));
    let outside = outside.to_str().unwrap();
    for (entries, cause) in [
        (vec![file("../../../outside")], "../../../outside leads outside"),
        (vec![file("top/../../../../outside")], "leads outside"),
        (vec![file(outside)], "outside leads outside"),
        (vec![link("top/up", "../../../../outside")], "its link top/up leads outside"),
        (vec![link("top/root", outside)], "its link top/root leads outside"),
        (vec![link("here", "."), link("up", "here/..")], "its link up leads outside"),
        (vec![link("a/up", ".."), link("a/up/on", "..")], "through a link"),
        (vec![entry(EntryType::Link, "hard", "../../../source.tar.xz", 0)], "hard leads outside"),
        (vec![entry(EntryType::Fifo, "pipe", "", 0)], "pipe is a Fifo"),
        (vec![entry(EntryType::Regular, "big", "", 9 << 30)], "more than the limit of 8.00 GiB"),
    ] {
        checkout.archive = [xz(&entries.concat()), good.clone()].concat();
        checkout.pin_archive();
        checkout.build().fails_with(&["cannot unpack", cause, "pin another archive"]);
        assert!(checkout.names_in("cache/sources").is_empty());
        assert!(checkout.path("outside").symlink_metadata().is_err());
    }
}

#[test]
fn links_that_stay_inside_are_unpacked() {
    let mut checkout = Checkout::new();
    let links = link("llvm-project/lld/bin/core", "../../llvm/lib/Core.txt");
    checkout.archive = [xz(&links), checkout.archive].concat();
    checkout.pin_archive();
    checkout.builds_right();
    let source = checkout.path("cache/sources").join(&checkout.names_in("cache/sources")[0]);
    assert_eq!(fs_err::read_to_string(source.join("lld/bin/core")).unwrap(), "one\ntwo\nthree\n");
}
