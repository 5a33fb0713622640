//! `disasm`: code with its tags beside it.

use std::io::Write;

use anyhow::Result;
use llvm_tags::{Line, TagFile};

use crate::filter;
use crate::ids::catalog::Catalog;
use crate::source::IrFlag;

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    filter: filter::Flags,
    #[command(flatten)]
    ir: IrFlag,
}

pub fn hex_bytes(line: &Line) -> String {
    Vec::from_iter(line.bytes.iter().map(|byte| format!("{byte:02x}"))).join(" ")
}

pub fn run(file: &TagFile, flags: &Flags, out: &mut impl Write) -> Result<()> {
    let catalog = Catalog::load(&flags.ir.ir)?;
    let filter = flags.filter.on(file, &catalog)?;
    for listing in file.listings(|name| filter.allows_function(name)) {
        let (mut text, mut has_tags) = (String::new(), false);
        for line in &listing.lines {
            let mut row = format!("{:8x}:  {:24} {:36}", line.address, hex_bytes(line), line.text);
            let tags = line.record.map(|record| filter.tags(record)).transpose()?;
            for (index, tag) in tags.iter().flatten().enumerate() {
                row += &format!("{} {tag}", if index == 0 { " #" } else { "," });
                has_tags = true;
            }
            text = text + row.trim_end() + "\n";
        }
        if has_tags {
            writeln!(out, "{}:\n{text}", listing.function.escape_debug())?;
        }
    }
    Ok(())
}
