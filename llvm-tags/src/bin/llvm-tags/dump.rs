//! `dump`: every tag.

use std::io::Write;

use anyhow::Result;
use llvm_tags::TagFile;

use crate::filter;
use crate::ids::catalog::Catalog;
use crate::rows::{Holder, Scope, Scopes};
use crate::source::IrFlag;

#[derive(clap::Args)]
pub struct Flags {
    /// Print JSON lines in place of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scopes: Scopes,
    #[command(flatten)]
    filter: filter::Flags,
    #[command(flatten)]
    ir: IrFlag,
}

pub fn run(file: &TagFile, flags: &Flags, out: &mut impl Write) -> Result<()> {
    let catalog = Catalog::load(&flags.ir.ir)?;
    let filter = flags.filter.on(file, &catalog)?;
    if !flags.json {
        writeln!(out, "   address     offset size  {:11} {:20} tag", "class", "function")?;
    }
    let records = file.records().filter(|_| flags.scopes.has(Scope::Instruction));
    let others = file.regions().map(Holder::Region).chain(file.globals().map(Holder::Global));
    let mut left_out = [
        (Scope::Loop, "loops", 0),
        (Scope::Function, "functions", 0),
        (Scope::Global, "globals", 0),
    ];
    for holder in records.map(Holder::Record).chain(others) {
        if flags.scopes.has(holder.scope()) && flags.json {
            holder.write_json(file, &holder.tags(&filter)?, None, out)?;
        } else if flags.scopes.has(holder.scope()) {
            holder.write_rows(file, &holder.tags(&filter)?, None, out)?;
        } else if !flags.json && holder.tags(&filter).map_or(true, |tags| !tags.is_empty()) {
            left_out
                .iter_mut()
                .for_each(|(scope, _, count)| *count += usize::from(*scope == holder.scope()));
        }
    }
    let counts =
        left_out.iter().filter(|it| it.2 > 0).map(|(_, noun, count)| format!("{noun} ({count})"));
    let counts = Vec::from_iter(counts).join(", ");
    if !counts.is_empty() {
        writeln!(out, "# there are more tags, on {counts}: --scope all shows them")?;
    }
    Ok(())
}
