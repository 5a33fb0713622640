//! `cargo xtask`: source -> patched tree -> build -> install -> test or dist.
//!
//! A module imports only from those that are listed above it.

mod support;

mod request;

mod host;

mod fetch;

mod tree;

mod build;

mod install;

mod pipeline;

mod commands;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::build::configure;
use crate::commands::{bench, clean, demo, dist, doctor, env, hooks, patch, test, unity};
use crate::pipeline::{BuildFlags, Plan};
use crate::request::carried;
use crate::request::config::ConfigFlags;
use crate::support::exhaustion;

/// Builds and tests Throughline, the LLVM that carries IR metadata into MIR.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    /// The checkout that holds `patches/` [default: this one, or the copy in an installed tool]
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Fetch, verify, patch, build and install LLVM, then show a tag in MIR
    BuildLlvm(BuildFlags),
    /// Build what is stale, then run the Rust tests and the lit suites
    Test(test::TestFlags),
    /// Build what is stale, then show that each hook has a test which fails without it
    Hooks(hooks::HooksFlags),
    /// Print the install prefix, or fail if it is stale
    Prefix(ConfigFlags),
    /// Check this machine's tools, disk and memory
    Doctor(ConfigFlags),
    /// Print the settings that llvm-sys, inkwell and CMake need
    Env(env::EnvFlags),
    /// Edit, check and rebase the patches
    Patch(patch::PatchFlags),
    /// Find the groups of upstream's files that can be compiled together, and check them
    Unity(unity::UnityFlags),
    /// Build what is stale, then write a relocatable archive of the install
    Dist(dist::DistFlags),
    /// Show what the cache holds, and free what is chosen
    Clean(clean::CleanFlags),
    /// Measure the compiler and the build, each beside its baseline
    Bench(Box<bench::BenchFlags>),
    /// Run CMake; a process of its own, because the `cmake` crate prints and panics
    #[command(hide = true)]
    RunCmake { request: PathBuf },
}

fn run(cli: Cli) -> Result<()> {
    let root = match (&cli.command, cli.root) {
        (Command::RunCmake { .. }, _) => PathBuf::new(),
        (_, Some(root)) => std::path::absolute(root)?,
        (_, None) => carried::default_root()?,
    };
    if let Command::BuildLlvm(flags) | Command::Dist(dist::DistFlags { build: flags, .. }) =
        &cli.command
    {
        patch::warn_of_unexported_work(&root, &flags.config)?;
    }
    match cli.command {
        Command::BuildLlvm(flags) => match pipeline::build(&root, &flags)? {
            (plan, _) if plan.config.unpatched || plan.partial().is_some() => Ok(()),
            (_, install) => demo::show(&install),
        },
        Command::Test(flags) => test::run(&root, &flags),
        Command::Hooks(flags) => hooks::run(&root, &flags),
        Command::Prefix(flags) => {
            println!("{}", Plan::new(&root, &flags)?.current_install()?.prefix.display());
            Ok(())
        }
        Command::Doctor(flags) => doctor::run(&Plan::new(&root, &flags)?),
        Command::Env(flags) => env::run(&root, &flags),
        Command::Patch(flags) => patch::run(&root, &flags),
        Command::Unity(flags) => unity::run(&root, &flags),
        Command::Dist(flags) => dist::run(&root, &flags),
        Command::Clean(flags) => clean::run(&root, &flags),
        Command::Bench(bench) => bench::run(&root, &bench),
        Command::RunCmake { request } => configure::run_cmake(&request),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            if exhaustion::is_full_disk(&error) {
                eprintln!("{}", exhaustion::FULL_DISK_FIX);
            }
            ExitCode::FAILURE
        }
    }
}
