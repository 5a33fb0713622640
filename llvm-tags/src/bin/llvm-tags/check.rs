//! `check`: a rule about the kinds that some sort of instruction has, held against the bytes.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use llvm_tags::{Class, Flow, Line, TagFile};
use serde::Serialize;

use crate::ids::catalog::Catalog;
use crate::source::{IrFlag, SourceLine, Sources};

/// What the linker and the C library's start files put in each program.
const START_UP_SECTIONS: [&str; 6] = [".init", ".fini", ".plt", ".plt.got", ".plt.sec", ".iplt"];
const START_UP_FUNCTIONS: [&str; 10] = [
    "_start",
    "call_weak_fn",
    "load_gp",
    "_dl_relocate_static_pie",
    "deregister_tm_clones",
    "register_tm_clones",
    "__do_global_dtors_aux",
    "frame_dummy",
    "__do_init",
    "__do_fini",
];

/// What lld and GNU ld put between a call and a function that it cannot reach.
fn is_veneer(function: &str) -> bool {
    let Some(name) = function.strip_prefix("__") else { return false };
    let is_of_lld = ["AArch64", "ARM", "Thumb"].iter().any(|start| name.starts_with(start));
    (is_of_lld && name.contains("Thunk_"))
        || ["_veneer", "_from_arm", "_from_thumb"].iter().any(|end| name.ends_with(end))
}

#[derive(Clone, Copy, ValueEnum)]
enum Sort {
    Call,
    IndirectCall,
    Branch,
    ConditionalBranch,
    IndirectBranch,
    Load,
    Store,
    Return,
    /// Any but padding and data
    Instruction,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Subject {
    /// Each instruction of this sort must have one of the kinds
    #[arg(long, value_name = "SORT")]
    each: Option<Sort>,
    /// No instruction of this sort may have one of the kinds
    #[arg(long, value_name = "SORT")]
    no: Option<Sort>,
}

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    subject: Subject,
    /// The kind; may be repeated
    #[arg(long, value_name = "KIND", required = true)]
    has: Vec<String>,
    /// Only in this function; may be repeated
    #[arg(long, value_name = "NAME")]
    function: Vec<String>,
    /// Not in this function; may be repeated
    #[arg(long, value_name = "NAME")]
    except: Vec<String>,
    /// Also in the PLT, the linker's veneers and the C library's start-up code
    #[arg(long)]
    start_up: bool,
    /// Print a line of JSON for each offender
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    ir: IrFlag,
}

#[derive(Serialize)]
struct Offender<'a> {
    address: u64,
    file_offset: u64,
    function: &'a str,
    instruction: &'a str,
    source: Option<SourceLine>,
}

impl Sort {
    /// A record tells a tail call from a jump. With none, a jump that may be either is both.
    fn includes(self, line: &Line) -> bool {
        let recorded = |class| line.record.map(|record| record.classes().any(|own| own == class));
        let is_jump = matches!(
            line.flow,
            Flow::Jump | Flow::ConditionalJump | Flow::Switch | Flow::IndirectJump
        );
        let is_indirect = matches!(line.flow, Flow::Switch | Flow::IndirectJump);
        let is_tail_call =
            is_jump && recorded(Class::Call).unwrap_or(line.flow == Flow::IndirectJump);
        let is_branch = is_jump && recorded(Class::Call) != Some(true);
        match self {
            Self::Call => matches!(line.flow, Flow::Call | Flow::IndirectCall) || is_tail_call,
            Self::IndirectCall => line.flow == Flow::IndirectCall || (is_tail_call && is_indirect),
            Self::Branch => is_branch || line.is_conditional,
            Self::ConditionalBranch => line.is_conditional,
            Self::IndirectBranch => is_branch && is_indirect,
            Self::Load => line.loads,
            Self::Store => line.stores,
            Self::Return => line.flow == Flow::Return,
            Self::Instruction => !line.is_data && (line.record.is_some() || !line.is_padding),
        }
    }

    fn noun(self) -> String {
        self.to_possible_value().map(|it| it.get_name().replace('-', " ")).unwrap_or_default()
    }
}

impl Flags {
    fn covers(&self, section: &str, function: &str) -> bool {
        let is_in = |names: &[String]| names.iter().any(|name| name == function);
        let is_start_up = START_UP_SECTIONS.contains(&section)
            || START_UP_FUNCTIONS.contains(&function)
            || is_veneer(function);
        !is_in(&self.except)
            && (is_in(&self.function)
                || (self.function.is_empty() && (self.start_up || !is_start_up)))
    }

    /// A rule about a misspelled name would hold, and say nothing.
    fn require_names(&self, file: &TagFile) -> Result<()> {
        for name in &self.function {
            ensure!(
                file.symbol_offsets(name).next().is_some(),
                "the file has no function `{name}`"
            );
        }
        for kind in self.has.iter().filter(|_| self.subject.no.is_some()) {
            let is_used = file.records().any(|record| record.tags().any(|tag| tag.kind() == *kind));
            ensure!(
                is_used,
                "no instruction has the kind `{kind}`, so the rule would check nothing"
            );
        }
        Ok(())
    }
}

pub fn run(file: &TagFile, flags: &Flags, out: &mut impl Write) -> Result<()> {
    flags.require_names(file)?;
    let catalog = Catalog::load(&flags.ir.ir)?;
    let sources = Sources::new(file, &catalog)?;
    let must_have = flags.subject.each.is_some();
    let sort = flags.subject.each.or(flags.subject.no).expect("clap requires one");
    let kinds = Vec::from_iter(flags.has.iter().map(|kind| format!("`{}`", kind.escape_debug())))
        .join(" or ");
    let verdict = format!("{} the kind {kinds}", if must_have { "lacks" } else { "has" });

    let (mut checked, mut offenders) = (0, 0);
    for (section, listing) in file.all_code()? {
        let function = if listing.function.is_empty() { section } else { listing.function };
        for line in
            listing.lines.iter().filter(|it| flags.covers(section, function) && sort.includes(it))
        {
            checked += 1;
            let mut tags = file.at_file_offset(line.file_offset).flat_map(|record| record.tags());
            if tags.any(|tag| flags.has.iter().any(|kind| *kind == tag.kind())) == must_have {
                continue;
            }
            offenders += 1;
            let Line { address, file_offset, .. } = *line;
            let source = sources.at(file_offset, line.record)?.pop();
            if flags.json {
                let offender =
                    Offender { address, file_offset, function, instruction: &line.text, source };
                writeln!(out, "{}", serde_json::to_string(&offender)?)?;
                continue;
            }
            source.iter().try_for_each(|source| write!(out, "{source}: "))?;
            writeln!(
                out,
                "{address:#x} in {}: `{}` {verdict}",
                function.escape_debug(),
                line.text
            )?;
        }
    }
    if offenders == 0 && !flags.json {
        writeln!(out, "no {} {verdict}, of {checked}", sort.noun())?;
    }
    out.flush()?;
    let hint = if sources.is_empty() { "; compile with -g to see their source lines" } else { "" };
    ensure!(offenders == 0, "{offenders} of {checked} instructions break the rule{hint}");
    Ok(())
}
