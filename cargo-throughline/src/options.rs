//! The command line, in which our flags and Cargo's stand in any order.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{CommandFactory, Parser, ValueEnum};
use serde::{Deserialize, Serialize};

/// Builds with Throughline's LLVM, so that tags reach the binary
#[derive(Parser)]
#[command(
    version,
    bin_name = "cargo throughline",
    override_usage = "cargo throughline <COMMAND> [OPTIONS] [CARGO'S OPTIONS] [-- ARGUMENTS]",
    arg_required_else_help = true
)]
pub struct Options {
    #[arg(value_parser = ["build", "run", "test", "bench"])]
    pub command: String,
    /// Give each instruction a stable ID, and save the IR for `llvm-tags origin`
    #[arg(long)]
    pub ids: bool,
    /// Tag the code that the compiler makes with why it exists
    #[arg(long)]
    pub reasons: bool,
    /// Report the tags that do not reach the binary; `strict` fails if one is lost
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "report")]
    pub audit: Option<Audit>,
    /// Load a plugin of IR passes, machine passes or whole-program passes
    #[arg(long = "plugin", value_name = "FILE")]
    pub plugins: Vec<PathBuf>,
    /// Give LLVM an option, such as -carry-section=loaded
    #[arg(long = "llvm-arg", value_name = "OPTION", allow_hyphen_values = true)]
    pub llvm_args: Vec<String>,
    /// Cargo's folder, in which the build goes to `throughline/`
    #[arg(long, value_name = "FOLDER")]
    pub target_dir: Option<PathBuf>,
    #[arg(skip)]
    pub for_cargo: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize, Deserialize)]
pub enum Audit {
    Report,
    Strict,
}

impl Options {
    pub fn from_words(words: Vec<OsString>) -> Self {
        let mut words = words.into_iter().peekable();
        // Cargo passes the subcommand's name.
        words.next_if(|word| word == "throughline");
        let mut command = Self::command();
        command.build();
        let (mut ours, mut for_cargo) = (vec![OsString::new()], Vec::new());
        let mut has_command = false;
        while let Some(word) = words.next_if(|word| word != "--") {
            let text = word.to_string_lossy();
            let name = text.split('=').next().and_then(|flag| flag.strip_prefix("--"));
            match command.get_arguments().find(|it| name.is_some() && it.get_long() == name) {
                Some(flag) => {
                    let needs_value = flag.get_num_args().is_some_and(|it| it.min_values() > 0);
                    let value = (needs_value && !text.contains('=')).then(|| words.next());
                    ours.extend([word].into_iter().chain(value.flatten()));
                }
                None if !has_command || word == "-h" => {
                    has_command = true;
                    ours.push(word);
                }
                None => for_cargo.push(word),
            }
        }
        for_cargo.extend(words);
        Self { for_cargo, ..Self::parse_from(ours) }
    }

    /// Each of Cargo's flags of these names that stands before `--`, with its value.
    pub fn cargo_flags(&self, names: &[&str]) -> Vec<OsString> {
        let mut words = self.for_cargo.iter().take_while(|word| *word != "--");
        let mut found = Vec::new();
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            if text.split('=').next().is_some_and(|name| names.contains(&name)) {
                found.push(word.clone());
                found.extend((!text.contains('=')).then(|| words.next().cloned()).flatten());
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_flags_are_taken_from_among_cargos_up_to_the_dashes() {
        let line = "throughline --ids run --release --plugin a.so --audit --target t \
                    --llvm-arg -x=1 --plugin=b.so -- --ids --target u";
        let options = Options::from_words(line.split(' ').map(OsString::from).collect());
        assert!(options.ids && !options.reasons && options.audit == Some(Audit::Report));
        assert_eq!(options.command, "run");
        assert_eq!(options.plugins, ["a.so", "b.so"].map(PathBuf::from));
        assert_eq!(options.llvm_args, ["-x=1"]);
        assert_eq!(
            options.for_cargo,
            ["--release", "--target", "t", "--", "--ids", "--target", "u"]
        );
        assert_eq!(options.cargo_flags(&["--target"]), ["--target", "t"]);
    }
}
