//! Gives each instruction of a module its own number, with the `opt` plugin in `marker/`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;
use tempfile::{NamedTempFile, TempDir};

use super::Run;
use crate::host::{Host, environment};
use crate::install::Install;
use crate::pipeline::Plan;

pub const KIND: &str = "survival";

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
    /// The callee, or the pointer of a load or a store, without its sigil.
    pub subject: Option<String>,
}

pub struct Marked {
    pub text: String,
    /// The instruction with the number `n` is at `n - 1`.
    pub origins: Vec<Origin>,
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
        let origins = NamedTempFile::new()?;
        let flags = [
            &format!("-load-pass-plugin={}", self.folder.path().join(PLUGIN).display()),
            "-passes=mark",
            &format!("-mark-kind={kind}"),
            &format!("-mark-step={step}"),
            &format!("-mark-origins={}", origins.path().display()),
            "-S",
        ];
        let text = Run::of(&self.opt, &flags, module.as_bytes())?.text()?;
        let origins = fs_err::read(origins.path())?;
        let origins = serde_json::Deserializer::from_slice(&origins).into_iter();
        Ok(Marked { text, origins: origins.collect::<Result<_, _>>()? })
    }
}
