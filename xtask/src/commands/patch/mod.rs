//! `cargo xtask patch`: a layer's files become commits, and commits become its files again.

mod export;
mod fork;
mod history;
mod merge;
mod message;
mod rebase;
mod render;
mod replay;
mod repo;
mod status;
mod target;
mod upstream;
mod workspace;

use std::path::Path;

use anyhow::Result;

use self::fork::{Fork, ForkFlags};
use self::workspace::Workspace;
use crate::request::config::{Config, ConfigFlags};
use crate::request::line::Line;

#[derive(clap::Args)]
pub struct PatchFlags {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make or refresh a git tree with one commit a patch, and print its path
    Edit(ForkFlags),
    /// Write the tree's commits back as the series and the overlay, or save a rebase
    Export(ForkFlags),
    /// Fail if an export would change a file, or a patch lacks its reason
    Check(ForkFlags),
    /// List each patch with the upstream lines that it changes
    Status(ForkFlags),
    /// Move the patches to another LLVM or add a line, or move a vendor's layer to another Throughline
    Rebase(rebase::RebaseFlags),
}

pub fn run(root: &Path, flags: &PatchFlags) -> Result<()> {
    match &flags.command {
        Command::Edit(flags) => edit(&Fork::load(root, flags)?),
        Command::Export(flags) => export::run(&Fork::load(root, flags)?),
        Command::Check(flags) => export::check(&Fork::load(root, flags)?),
        Command::Status(flags) => status::run(&Fork::load(root, flags)?),
        Command::Rebase(flags) => rebase::run(root, flags),
    }
}

/// A build reads the layers' files, and a user may think that it has the work in their trees.
pub fn warn_of_unexported_work(root: &Path, flags: &ConfigFlags) -> Result<()> {
    let Config { line, layers, .. } = Config::load(root, flags)?;
    let theirs = layers.into_iter().map(|folder| (folder, Line::Default));
    for (folder, line_of_tree) in [(Line::Default.folder(root), line)].into_iter().chain(theirs) {
        // What is wrong with a tree is for the patch commands to say.
        if let Ok(Some(workspace)) = Workspace::beside(&folder, line_of_tree)
            && workspace.has_unexported_work().unwrap_or(false)
        {
            eprintln!(
                "warning: {} has unexported work, which this build leaves out: commit it there, \
                 and run `cargo xtask patch export{}`",
                workspace.repo.folder.display(),
                line.flag()
            );
        }
    }
    Ok(())
}

fn edit(fork: &Fork) -> Result<()> {
    let _lock = fork.lock_for_writing()?;
    let tree = match rebase::bring_up_to_date(fork)? {
        Some(tree) => tree,
        None => Workspace::refresh(fork, |repo| fork.base(repo))?.repo.folder,
    };
    println!("{}", tree.display());
    Ok(())
}
