//! Gives each instruction of a module its own number, with the `opt` plugin in `marker/`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tempfile::{NamedTempFile, TempDir};

use super::Run;
use crate::host::{Host, environment};
use crate::install::Install;
use crate::pipeline::Plan;

pub const KIND: &str = "survival";
/// The kind of a claim, which is to be carried with the policy `all`.
pub const CLAIM: &str = "claim";

pub const CARRY_BOTH: &str = "-carry-metadata=survival,claim:all";

const SOURCE: &str = include_str!("../../../marker/Marker.cpp");
const PLUGIN: &str = "marker.so";

#[derive(Clone, Copy, PartialEq)]
pub enum Carrier {
    Tags,
    PcSections,
    DebugLines,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Class {
    Load,
    Store,
    Call,
    Return,
    Branch,
    /// An intrinsic, an atomic or inline assembly: it may become any kind of access.
    Opaque,
    Computation,
    /// Such as a phi or a cast, which often needs no code.
    Free,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Origin {
    pub function: String,
    pub class: Class,
    /// A load, a store or a call.
    pub is_access: bool,
    pub is_claimed: bool,
    /// The callee, or the pointer of a load or a store, without its sigil.
    pub subject: Option<String>,
}

pub struct Marked {
    pub text: String,
    /// The instruction with the number `n` is at `n - 1`.
    pub origins: Vec<Origin>,
}

pub struct Unmarked {
    pub code: String,
    /// The accesses and calls that had no mark.
    pub bare: Vec<String>,
}

pub struct Marker {
    opt: PathBuf,
    folder: TempDir,
}

impl Marker {
    pub fn build(plan: &Plan, install: &Install) -> Result<Self> {
        let (host, folder) = (Host::find(&plan.pin, &plan.config)?, tempfile::tempdir()?);
        let (headers, plugin) = (install.prefix.join("include"), folder.path().join(PLUGIN));
        let compile = duct::cmd!(
            host.compiler,
            "-std=c++17",
            "-fno-rtti",
            "-fPIC",
            "-shared",
            "-I",
            headers,
            "-xc++",
            "-",
            "-o",
            plugin
        );
        environment::without_stray_variables(compile.stdin_bytes(SOURCE))
            .run()
            .context("cannot compile the pass that marks instructions")?;
        Ok(Self { opt: install.tool("opt"), folder })
    }

    /// For debug lines, `module` must have no debug info of its own.
    pub fn mark(&self, module: &str, carrier: Carrier) -> Result<Marked> {
        self.mark_every(1, module, carrier)
    }

    /// Marks only the instructions whose number is a multiple of `step`.
    pub fn mark_every(&self, step: usize, module: &str, carrier: Carrier) -> Result<Marked> {
        let kind = match carrier {
            Carrier::Tags => KIND,
            Carrier::PcSections => "pcsections",
            Carrier::DebugLines => "dbg",
        };
        self.mark_by(&[&format!("-mark-kind={kind}"), &format!("-mark-step={step}")], module)
    }

    /// The accesses and calls get a claim too, but for each `gap`th. With 0, all do.
    pub fn mark_with_claims(&self, gap: usize, module: &str) -> Result<Marked> {
        let (kind, claim) = (format!("-mark-kind={KIND}"), format!("-mark-claim={CLAIM}"));
        self.mark_by(&[&kind, &claim, &format!("-mark-claim-gap={gap}")], module)
    }

    /// Each access first calls `log_access(number, writes, address, size)`.
    pub fn log_accesses(&self, module: &str) -> Result<String> {
        Ok(self.run::<()>(&["-passes=log"], module)?.0)
    }

    /// The module without its tags and claims, and without the list of their kinds.
    pub fn unmark(&self, module: &str) -> Result<Unmarked> {
        let flags =
            ["-passes=unmark", &format!("-mark-kind={KIND}"), &format!("-mark-claim={CLAIM}")];
        let (code, bare) = self.run(&flags, module)?;
        Ok(Unmarked { code, bare })
    }

    fn mark_by(&self, flags: &[&str], module: &str) -> Result<Marked> {
        let (text, origins) = self.run(&[&["-passes=mark"], flags].concat(), module)?;
        Ok(Marked { text, origins })
    }

    /// The module after a pass of the plugin, and what the pass lists.
    fn run<T: DeserializeOwned>(&self, flags: &[&str], module: &str) -> Result<(String, Vec<T>)> {
        let list = NamedTempFile::new()?;
        let common = [
            &format!("-load-pass-plugin={}", self.folder.path().join(PLUGIN).display()),
            &format!("-mark-origins={}", list.path().display()),
            "-S",
        ];
        let text = Run::of(&self.opt, &[&common, flags].concat(), module.as_bytes())?.text()?;
        let list = fs_err::read(list.path())?;
        let items = serde_json::Deserializer::from_slice(&list).into_iter();
        Ok((text, items.collect::<Result<_, _>>()?))
    }
}
