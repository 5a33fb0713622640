//! A line of `series`.

use std::cmp::Ordering;
use std::fmt;

use anyhow::{Result, bail, ensure};

const COMPARISONS: [char; 3] = ['<', '=', '>'];

/// `name.patch`, or with the versions that it is for, `name.patch >=19 <20`.
#[derive(Clone, Default, PartialEq)]
pub struct Entry {
    pub name: String,
    bounds: Vec<Bound>,
}

impl Entry {
    /// `None` for a blank line or a comment.
    pub fn parse(line: &str) -> Result<Option<Self>> {
        let (name, mut range) = split(line);
        if name.is_empty() {
            ensure!(range.is_empty(), "the range `{range}` must follow the name of a patch");
            return Ok(None);
        }
        let option = name.split_whitespace().skip(1).find(|word| is_option_of_quilt(word));
        ensure!(option.is_none(), "of quilt's options only -p1 works: refresh the patch to that");
        let mut bounds = Vec::new();
        while !range.is_empty() {
            let (sign, rest) =
                range.split_at(range.len() - range.trim_start_matches(COMPARISONS).len());
            let (number, rest) = rest.split_at(rest.find(COMPARISONS).unwrap_or(rest.len()));
            let number = number.trim().trim_end_matches(',');
            match (sign, version_parts(number)) {
                ("<" | "<=" | "=" | ">=" | ">", Some(parts)) => {
                    bounds.push(Bound { sign: sign.to_owned(), parts })
                }
                _ => bail!("`{sign}{number}` is not a range of versions such as `>=22.1 <23`"),
            }
            range = rest;
        }
        Ok(Some(Self { name: name.to_owned(), bounds }))
    }

    pub fn is_for(&self, version: &str) -> bool {
        let version = version_parts(version).unwrap_or_default();
        self.bounds.iter().all(|bound| bound.admits(&version))
    }

    pub fn has_range(&self) -> bool {
        !self.bounds.is_empty()
    }

    pub fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        write!(to, "{}", self.name)?;
        for Bound { sign, parts } in &self.bounds {
            write!(to, " {sign}{}", Vec::from_iter(parts.iter().map(u32::to_string)).join("."))?;
        }
        Ok(())
    }
}

/// The name and the range of a line of `series`.
pub fn split(line: &str) -> (&str, &str) {
    let line = line.split('#').next().unwrap_or_default();
    let (name, range) = line.split_at(line.find(COMPARISONS).unwrap_or(line.len()));
    // quilt may spell out its default.
    (name.trim().trim_end_matches(" -p1").trim(), range.trim())
}

fn is_option_of_quilt(word: &str) -> bool {
    word == "-R" || word.strip_prefix("-p").is_some_and(|level| level.parse::<u8>().is_ok())
}

fn version_parts(version: &str) -> Option<Vec<u32>> {
    version.split('.').map(|part| part.parse().ok()).collect()
}

#[derive(Clone, PartialEq)]
struct Bound {
    sign: String,
    parts: Vec<u32>,
}

impl Bound {
    /// Only as many parts count as the bound has, so `<=19` admits 19.1.7.
    fn admits(&self, version: &[u32]) -> bool {
        let version = version.iter().chain(std::iter::repeat(&0)).take(self.parts.len());
        self.sign.contains(match version.cmp(&self.parts) {
            Ordering::Less => '<',
            Ordering::Equal => '=',
            Ordering::Greater => '>',
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Entry;

    #[test]
    fn a_range_compares_as_many_parts_as_it_has() {
        let admits = |range: &str| {
            Entry::parse(&format!("a b.patch {range}")).unwrap().unwrap().is_for("19.1.7")
        };
        for range in ["", "=19", "<=19", ">=19.1.7", ">9", ">= 19, < 19.1.10", "<20 # >21"] {
            assert!(admits(range), "{range}");
        }
        for range in [">19", "<19.1", "=19.1.6", ">=16 <19", ">=20"] {
            assert!(!admits(range), "{range}");
        }
    }

    #[test]
    fn a_malformed_range_is_refused() {
        for line in ["a >", "a =>19", "a >=19 20", "a <19.x", "a >=19.", ">=19"] {
            assert!(Entry::parse(line).is_err(), "{line}");
        }
    }
}
