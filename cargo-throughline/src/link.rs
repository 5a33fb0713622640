//! Stands between rustc and the C compiler that links, and makes that use the fork's `ld.lld`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};

use crate::settings::Settings;
use crate::sites::Sites;
use crate::unit::{self, Unit};
use crate::{cannot_run, optimize};

/// Names the linker that rustc would have run.
pub const DRIVER_VARIABLE: &str = "THROUGHLINE_LINKER";

/// A line too long for the system comes as a file, with a backslash before each space and backslash.
fn expand(words: Vec<OsString>) -> Result<Vec<OsString>> {
    let [word] = &words[..] else { return Ok(words) };
    let Some(file) = word.to_str().and_then(|it| it.strip_prefix('@')) else { return Ok(words) };
    let unescape = |line: &str| {
        let parts = line.split(r"\\").map(|part| part.replace('\\', ""));
        OsString::from(Vec::from_iter(parts).join(r"\"))
    };
    Ok(fs_err::read_to_string(file)?.lines().map(unescape).collect())
}

fn as_response_file(words: &[OsString]) -> Vec<u8> {
    let mut text = Vec::new();
    for word in words {
        text.extend(word.as_encoded_bytes().iter().flat_map(|&byte| [b'\\', byte]));
        text.push(b'\n');
    }
    text
}

fn linker_options(settings: &Settings, unit: Option<&Unit>) -> Vec<String> {
    let numbering = settings.ids.then(|| "-assign-ids".to_owned());
    let llvm = settings.llvm_options().into_iter().chain(numbering);
    let mut options = Vec::from_iter(llvm.map(|option| format!("--mllvm={option}")));
    options.extend(settings.plugins_with_ir_passes());
    if unit.is_none() {
        // An example of the documentation. If each keeps all of the crate, they share its objects.
        options.retain(|option| !option.starts_with("--mllvm=-carry-audit"));
        options.extend(["--lto-O0", "--export-dynamic"].map(str::to_owned));
    }
    // An object from the cache would get no audit.
    if settings.audit.is_none() || unit.is_none() {
        options.push(format!("--thinlto-cache-dir={}", settings.lto_cache.display()));
    }
    options
}

pub fn run(words: Vec<OsString>) -> Result<ExitCode> {
    let (settings, mut words) = (Settings::inherit()?, expand(words)?);
    let unit = std::env::var_os(unit::VARIABLE).map(|it| Unit::load(it.as_ref())).transpose()?;
    if let Some(unit) = &unit {
        let is_own = |word: &&mut OsString| unit.owns(Path::new(word));
        let own = Vec::from_iter(words.iter_mut().filter(is_own));
        let objects = Vec::from_iter(own.iter().map(PathBuf::from));
        for (word, optimized) in own.into_iter().zip(optimize::all(&objects, unit, &settings)?) {
            *word = optimized.into();
        }
    }
    // The first folder and the last choice of a linker count.
    words.splice(0..0, ["-B".into(), settings.prefix.join("bin").into()]);
    words.push("-fuse-ld=lld".into());
    for option in linker_options(&settings, unit.as_ref()) {
        words.extend(["-Xlinker".into(), option.into()]);
    }

    let mut driver = Command::new(std::env::var_os(DRIVER_VARIABLE).unwrap_or("cc".into()));
    let Some(unit) = unit else { return crate::replace_by(driver.args(words)) };
    let file = optimize::output_folder(&unit).join("link.txt");
    fs_err::write(&file, as_response_file(&words))?;
    driver.arg(format!("@{}", file.display()));
    let done = driver.output().with_context(|| cannot_run(&driver))?;
    let printed = [done.stdout, done.stderr].concat();
    ensure!(done.status.success(), "{}", String::from_utf8_lossy(&printed).trim_end());
    unit.say(&printed)?;
    if settings.audit.is_some() {
        unit.say(Sites::gather(&unit)?.without_code(&unit)?.as_bytes())?;
    }
    fs_err::remove_dir_all(optimize::output_folder(&unit))?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rustcs_response_file_is_read_as_it_is_meant() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs_err::write(&file, "a\\ b\nc\\\\\\ d\n").unwrap();
        let words = expand(vec![format!("@{}", file.path().display()).into()]).unwrap();
        assert_eq!(words, ["a b", r"c\ d"]);
    }
}
