//! Runs the clang plugin of `unity-check/` on groups.
//!
//! Ninja runs it, so a verdict is kept until a file that the group reads has changed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::host::{Host, environment};
use crate::support::cache;
use crate::support::report::Log;

const PLUGIN_SOURCE: [(&str, &str); 4] = [
    ("Plugin.cpp", include_str!("../../../unity-check/Plugin.cpp")),
    ("Macros.h", include_str!("../../../unity-check/Macros.h")),
    ("Members.h", include_str!("../../../unity-check/Members.h")),
    ("Names.h", include_str!("../../../unity-check/Names.h")),
];

/// From the build folder, where the commands run.
const FOLDER: &str = "../checks";

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Without the bodies of functions, which is several times faster and finds most clashes.
    Outline,
    Whole,
}

pub struct Trial<'a> {
    pub command: &'a [String],
    /// Absolute paths.
    pub members: Vec<PathBuf>,
}

/// Two members, by their places in the trial, of which one must leave. They may be the same.
pub struct Clash {
    pub user: usize,
    pub other: usize,
    pub reason: String,
}

pub struct Checker<'a> {
    pub host: &'a Host,
    /// The folder of the compiler's own `clang/` and `llvm/` headers.
    pub headers: &'a Path,
    pub build: &'a Path,
    pub jobs: usize,
    pub log: &'a Log,
}

impl Checker<'_> {
    pub fn clashes(&self, trials: &[Trial], depth: Depth) -> Result<Vec<Vec<Clash>>> {
        let folder = self.build.join(FOLDER);
        for (name, text) in PLUGIN_SOURCE {
            cache::write_if_changed(&folder.join(name), text.as_bytes())?;
        }
        let mut rules = self.rules()?;
        let skip = if depth == Depth::Outline { "-Xclang -skip-function-bodies" } else { "" };
        let name = |trial: &Trial| cache::key(&(trial.command, skip, &trial.members));
        let names = Vec::from_iter(trials.iter().map(name));
        for (trial, name) in trials.iter().zip(&names) {
            let include =
                |it: &PathBuf| format!("#include \"{}\"\n#undef DEBUG_TYPE\n", it.display());
            let text = String::from_iter(trial.members.iter().map(include));
            cache::write_if_changed(&folder.join(format!("{name}.cpp")), text.as_bytes())?;
            let header = trial.command.iter().skip_while(|word| *word != "-include-pch").nth(1);
            rules += &format!(
                "build {FOLDER}/{name}.txt: check {FOLDER}/{name}.cpp | {FOLDER}/Plugin.so {}\n  \
                 compile = {} {skip}\n",
                header
                    .map_or("", String::as_str)
                    .replace('$', "$$")
                    .replace(' ', "$ ")
                    .replace(':', "$:"),
                shell_line(trial.command.iter().map(String::as_str))?
            );
        }
        fs_err::write(folder.join("build.ninja"), rules)?;
        self.ninja("the check", &format!("{FOLDER}/build.ninja"), &[])?;

        let read = |(trial, name): (&Trial, &String)| {
            let path = folder.join(format!("{name}.txt"));
            let text = String::from_utf8_lossy(&fs_err::read(&path)?).into_owned();
            let clashes = text.lines().map(|line| parse_clash(line, trial.members.len()));
            clashes
                .collect::<Option<_>>()
                .with_context(|| format!("{} is damaged: remove it", path.display()))
        };
        trials.iter().zip(&names).map(read).collect()
    }

    pub fn ninja(&self, what: &str, manifest: &str, targets: &[&str]) -> Result<()> {
        let jobs = self.jobs.to_string();
        let ninja = duct::cmd(&self.host.ninja, [&["-f", manifest, "-j", &jobs], targets].concat());
        self.log.run(what, &environment::without_stray_variables(ninja.dir(self.build)))
    }

    fn rules(&self) -> Result<String> {
        let (compiler, headers) =
            (self.host.compiler.to_string_lossy(), self.headers.to_string_lossy());
        let compiler = shell_line([&*compiler, "-I", &*headers])?;
        Ok(format!(
            "builddir = {FOLDER}\n\
             rule plugin\n  \
               command = {compiler} -std=c++17 -O1 -DNDEBUG -fno-rtti -fPIC -shared -MD -MF $out.d $in -o $out\n  \
               depfile = $out.d\n  \
               description = Compiling the checker\n\
             rule check\n  \
               command = $compile -fsyntax-only -fplugin={FOLDER}/Plugin.so -w -ferror-limit=0 \
                 -fno-spell-checking -MD -MT $out -MF $out.d $in > $out\n  \
               depfile = $out.d\n  \
               description = Checking $in\n\
             build {FOLDER}/Plugin.so: plugin {FOLDER}/Plugin.cpp\n"
        ))
    }
}

fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<String> {
    Ok(shlex::try_join(words)?.replace('$', "$$"))
}

fn parse_clash(line: &str, members: usize) -> Option<Clash> {
    let mut fields = line.splitn(3, '\t');
    let mut member = || fields.next()?.parse().ok().filter(|&place| place < members);
    Some(Clash { user: member()?, other: member()?, reason: fields.next()?.to_owned() })
}

/// A plugin must be compiled against the very clang that loads it.
pub fn clang_headers(host: &Host) -> Result<PathBuf> {
    ensure!(
        host.is_clang()?,
        "only clang compiles in groups, and the profile names another compiler"
    );
    // It is PREFIX/lib/clang/MAJOR.
    let resources = PathBuf::from(duct::cmd!(&host.compiler, "-print-resource-dir").read()?);
    let headers = resources.ancestors().nth(3).unwrap_or(&resources).join("include");
    let major = resources.file_name().unwrap_or_default().to_string_lossy();
    ensure!(
        ["clang/AST/Decl.h", "llvm/ADT/Twine.h"].iter().all(|it| headers.join(it).exists()),
        "the check needs clang's headers in {}. On Debian and Ubuntu, install \
         libclang-{major}-dev and llvm-{major}-dev",
        headers.display()
    );
    Ok(headers)
}
