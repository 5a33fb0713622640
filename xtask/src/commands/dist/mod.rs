//! `cargo xtask dist`: an install as an archive, with the files that describe it.

mod leaks;
mod pack;
mod sbom;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::HumanBytes;

use crate::install::manifest::Manifest;
use crate::install::prebuilt::{ARCHIVE, MANIFEST};
use crate::pipeline::{self, BuildFlags, Plan};
use crate::support::cache;
use crate::support::checksums::{self, LIST, List};
use leaks::BuilderPaths;

const SBOM: &str = ".cdx.json";

#[derive(clap::Args)]
pub struct DistFlags {
    /// The folder to write to; archives that it already holds stay listed
    #[arg(short, long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
    #[command(flatten)]
    pub build: BuildFlags,
}

pub fn run(root: &Path, flags: &DistFlags) -> Result<()> {
    if let Some(progress) = Plan::new(root, &flags.build.config)?.partial() {
        bail!(
            "a partial fork is never shipped, and this one has {progress}: run `patch rebase \
             --continue` to the end, or `--abort`"
        );
    }
    let out = &flags.out;
    fs_err::create_dir_all(out).context("pass --out with a folder that can be written")?;
    let (plan, install) = pipeline::build(root, &flags.build)?;
    ensure!(plan.partial().is_none(), "a rebase began meanwhile, so the fork is partial");
    let mut manifest = Manifest::of_prefix(&install.prefix)?;
    let (name, sbom) = (manifest.inputs.name(), sbom::cyclonedx(&manifest));

    // Runs for several profiles may share the folder, and so its list.
    let folder = std::fs::File::open(out)?;
    folder.lock().ok();
    let list_file = out.join(LIST);
    let mut list = if list_file.exists() { checksums::read(&list_file)? } else { List::new() };
    list.retain(|file, _| out.join(file).exists());

    let file = |ending: &str| out.join(format!("{name}{ending}"));
    eprintln!("{:>12} {}", "Packing", file(ARCHIVE).display());
    let partial = cache::with_suffix(&file(ARCHIVE), ".partial");
    let packed =
        pack::write(&install.prefix, &name, &sbom, &BuilderPaths::new(root, &plan), &partial);
    manifest.unpacked_bytes = Some(packed.inspect_err(|_| drop(cache::remove(&partial)))?);
    fs_err::rename(partial, file(ARCHIVE))?;
    cache::write_whole(&file(MANIFEST), manifest.to_json())?;
    cache::write_whole(&file(SBOM), sbom)?;
    for ending in [ARCHIVE, MANIFEST, SBOM] {
        list.insert(format!("{name}{ending}"), checksums::of_file(&file(ending))?);
    }
    cache::write_whole(&list_file, checksums::format(&list))?;

    eprintln!("{:>12} {}", "Packed", HumanBytes(fs_err::metadata(file(ARCHIVE))?.len()));
    println!("{}", file(ARCHIVE).display());
    Ok(())
}
