//! A file of Rust, as rustc's debug info speaks of it.

use std::path::Path;

use anyhow::Result;

pub struct Source {
    /// Of its bytes as they are saved. Debug info has it too.
    pub hash: String,
    lines: Vec<String>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(&fs_err::read_to_string(path)?))
    }

    fn new(text: &str) -> Self {
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::to_owned).collect();
        Self { hash: crate::hash(text), lines }
    }

    /// A macro counts characters, and debug info bytes. All count from 1.
    pub fn byte_column(&self, (line, column): (usize, usize)) -> Option<usize> {
        let before = self.lines.get(line.checked_sub(1)?)?.chars().take(column.checked_sub(1)?);
        Some(1 + before.map(char::len_utf8).sum::<usize>())
    }

    /// The names of those whose code has the lines of their definition, and not of their use.
    pub fn macros_that_keep_their_lines(&self) -> Vec<String> {
        let definition = |(index, line): (usize, &String)| {
            let (before, after) = line.split_once("macro_rules!")?;
            let above = self.lines[..index].iter().rev().map(|line| line.trim_start());
            let attributes =
                above.take_while(|line| line.starts_with("#[") || line.starts_with("//"));
            let collapses =
                attributes.chain([before]).any(|it| it.contains("collapse_debuginfo(yes)"));
            let name =
                after.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next();
            name.filter(|_| !collapses).map(str::to_owned)
        };
        self.lines.iter().enumerate().filter_map(definition).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_bytes_after_a_byte_order_mark() {
        let source = Source::new("\u{feff}é = 1;\r\nab\r\n");
        let columns = [(1, 1), (1, 2), (2, 3), (3, 1)].map(|place| source.byte_column(place));
        assert_eq!(columns, [Some(1), Some(3), Some(3), None]);
    }

    #[test]
    fn a_macro_that_collapses_is_not_listed() {
        let text = "#[collapse_debuginfo(yes)]\n/// Text.\nmacro_rules! a {}\nmacro_rules! b_1{}";
        assert_eq!(Source::new(text).macros_that_keep_their_lines(), ["b_1"]);
    }
}
