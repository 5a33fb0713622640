//! Attaches a crate's tags to its bitcode, and runs the passes that come before the link.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cannot_run;
use crate::settings::Settings;
use crate::sites::Sites;
use crate::unit::Unit;

pub fn output_folder(unit: &Unit) -> PathBuf {
    unit.folder.join("optimized")
}

fn is_bitcode(path: &Path) -> Result<bool> {
    let mut magic = Vec::new();
    fs_err::File::open(path)?.take(4).read_to_end(&mut magic)?;
    Ok(magic == b"BC\xc0\xde")
}

fn pipeline(unit: &Unit, settings: &Settings) -> String {
    // The saved IR keeps its lines, whether or not the binary does.
    let ids = if settings.ids { "assign-ids," } else { "" };
    let debug_info = if unit.keeps_debug_info { "" } else { "drop-debug-info," };
    format!("-passes=lower-rust-tags,{ids}{debug_info}thinlto-pre-link<O{}>", unit.level)
}

/// Returns the objects' replacements. They stay as they are, since a library may take them too.
pub fn all(objects: &[PathBuf], unit: &Unit, settings: &Settings) -> Result<Vec<PathBuf>> {
    let (folder, ir) = (output_folder(unit), unit.ir_folder());
    fs_err::create_dir_all(&folder)?;
    if ir.exists() {
        fs_err::remove_dir_all(&ir)?;
    }
    let sites = Sites::gather(unit)?;
    unit.say(sites.warnings().as_bytes())?;
    let (list, indices) = (folder.join("sites.json"), folder.join("found.txt"));
    fs_err::write(&list, sites.for_llvm()?)?;

    let (mut outputs, mut found) = (Vec::new(), BTreeSet::new());
    for object in objects {
        if !is_bitcode(object)? {
            outputs.push(object.clone());
            continue;
        }
        let output = folder.join(object.file_name().unwrap_or_default());
        let mut opt = settings.tool("opt");
        opt.args(settings.llvm_options()).args(settings.plugins_with_ir_passes());
        opt.args([&pipeline(unit, settings), "-thinlto-bc", "-rust-sites"]).arg(&list);
        opt.arg("-rust-sites-found").arg(&indices).arg("-assign-ids-save").arg(&ir);
        // By its name alone, which the audit prints.
        opt.current_dir(object.parent().unwrap_or(&folder)).args(object.file_name());
        let done = opt.arg("-o").arg(&output).output().with_context(|| cannot_run(&opt))?;
        let printed = [done.stdout, done.stderr].concat();
        let complaint = String::from_utf8_lossy(&printed);
        ensure!(done.status.success(), "opt failed on {}:\n{}", unit.stem, complaint.trim_end());
        unit.say(&printed)?;
        for index in fs_err::read_to_string(&indices)?.lines() {
            found.extend(sites.name_at(index.parse()?));
        }
        outputs.push(output);
    }
    fs_err::write(unit.found(), serde_json::to_vec(&found)?)?;
    Ok(outputs)
}
