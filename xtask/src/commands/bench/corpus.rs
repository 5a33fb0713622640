//! The programs to measure, fetched or made, and compiled to optimized IR.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::fetch;
use crate::install::Install;
use crate::request::pin::Pin;

pub struct Archive {
    pub places: &'static [&'static str],
    pub sha256: &'static str,
}

const ARCHIVES: [Archive; 2] = [
    Archive {
        places: &[
            "apt:pool/main/l/lua5.4/lua5.4_5.4.4.orig.tar.gz",
            "https://www.lua.org/ftp/lua-5.4.4.tar.gz",
        ],
        sha256: "164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61",
    },
    Archive {
        places: &[
            "apt:pool/main/b/bzip2/bzip2_1.0.8.orig.tar.gz",
            "https://sourceware.org/pub/bzip2/bzip2-1.0.8.tar.gz",
        ],
        sha256: "ab5a03176ee106d3f0fa90e381da478ddae405918153cca248e682cd0c4a2269",
    },
];
const LUA: &str = "lua-5.4.4/src";
const BZIP2: &str = "bzip2-1.0.8";
const BZIP2_CORE: [&str; 5] = ["blocksort", "bzlib", "compress", "decompress", "huffman"];

const FMT: Archive = Archive {
    places: &["apt:pool/main/f/fmtlib/fmtlib_9.1.0+ds1.orig.tar.gz"],
    sha256: "84ce1c2d0be3a9863935137969dcec6970125caac032f82474640bfc81463583",
};
const FMT_FOLDER: &str = "fmtlib-9.1.0+ds1";
/// Most of fmt is templates, which this makes into code.
const FMT_USES: &str = r#"
#include <fmt/chrono.h>
#include <fmt/printf.h>
#include <fmt/ranges.h>
#include <map>
#include <vector>
std::string table(const std::map<std::string, std::vector<int>> &m) { return fmt::format("{}", m); }
std::string when(const std::tm &t, std::chrono::milliseconds d) { return fmt::format("{:%c} {:%T}", t, d); }
std::string classic(const char *form, int i, double x) { return fmt::sprintf(form, i, x); }
"#;

pub const ZSTD: Archive = Archive {
    places: &["apt:pool/main/libz/libzstd/libzstd_1.5.4+dfsg2.orig.tar.xz"],
    sha256: "8cf4bbb65e77ec348d052c8d6230eba66d435bddf64c8b5be2fcb16880c19953",
};
pub const ZSTD_FOLDER: &str = "zstd-1.5.4";

const CSMITH_PROGRAMS: usize = 200;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Programs {
    /// Lua and the core of bzip2
    C,
    /// The C++ library fmt
    Fmt,
    /// 200 random programs; needs csmith and libcsmith-dev
    Csmith,
}

impl Programs {
    pub fn write(self, pin: &Pin, out: &Path, flags: &[String]) -> Result<Vec<PathBuf>> {
        let (shell, folder) = (Shell::new()?, out.join("src"));
        fs_err::create_dir_all(&folder)?;
        let (sources, headers) = match self {
            Self::C => return Corpus::fetch(pin, false, &folder)?.compile(out, flags),
            Self::Fmt => fetch_fmt(&folder)?,
            Self::Csmith => {
                shell.change_dir(&folder);
                let make = |seed: usize| {
                    let (name, seed) = (format!("seed{seed}.c"), seed.to_string());
                    cmd!(shell, "csmith --seed {seed} --output {name}").quiet().run()?;
                    Ok(folder.join(name))
                };
                let sources = (1..=CSMITH_PROGRAMS).map(make).collect::<Result<_>>()?;
                (sources, PathBuf::from("/usr/include/csmith"))
            }
        };
        let flags = [&[format!("-I{}", headers.display())], flags].concat();
        compile(&clang(pin)?, &sources, out, &flags)
    }
}

/// Returns its sources, and the folder of its headers.
fn fetch_fmt(folder: &Path) -> Result<(Vec<PathBuf>, PathBuf)> {
    FMT.unpack(false, folder)?;
    let root = folder.join(FMT_FOLDER);
    fs_err::write(root.join("src/uses.cc"), FMT_USES)?;
    let sources = ["format", "os", "uses"].map(|it| root.join(format!("src/{it}.cc")));
    Ok((sources.to_vec(), root.join("include")))
}

fn lua_sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = fs_err::read_dir(folder.join(LUA))?.flatten().map(|entry| entry.path());
    let mut sources =
        Vec::from_iter(files.filter(|path| path.extension().is_some_and(|end| end == "c")));
    sources.sort();
    Ok(sources)
}

/// Sources that link to an executable.
pub struct Program {
    pub name: &'static str,
    pub sources: Vec<PathBuf>,
    pub flags: Vec<String>,
}

impl Program {
    pub fn fetch_all(folder: &Path) -> Result<[Self; 3]> {
        ARCHIVES.iter().try_for_each(|archive| archive.unpack(false, folder))?;
        let mut lua = lua_sources(folder)?;
        lua.retain(|file| !file.ends_with("luac.c"));
        let bzip2 = BZIP2_CORE.iter().chain(&["bzip2", "crctable", "randtable"]);
        let bzip2 = bzip2.map(|it| folder.join(format!("{BZIP2}/{it}.c"))).collect();
        let (mut fmt, headers) = fetch_fmt(folder)?;
        fmt.push(folder.join("main.cc"));
        fs_err::write(folder.join("main.cc"), "int main() {}")?;
        let for_fmt = vec!["--driver-mode=g++".to_owned(), format!("-I{}", headers.display())];
        Ok([
            Self { name: "Lua", sources: lua, flags: vec!["-DLUA_USE_LINUX".to_owned()] },
            Self { name: "bzip2", sources: bzip2, flags: Vec::new() },
            Self { name: "fmt", sources: fmt, flags: for_fmt },
        ])
    }
}

impl Archive {
    pub fn unpack(&self, offline: bool, folder: &Path) -> Result<()> {
        let file = folder.join("download");
        let get = |place: &&str| {
            fetch::download(place, &file, offline)?;
            fetch::verify(&file, &[self.sha256])
        };
        let (last, earlier) = self.places.split_last().context("an archive has no place")?;
        if !earlier.iter().any(|place| get(place).is_ok()) {
            get(last).with_context(|| format!("cannot get {last}"))?;
        }
        let shell = Shell::new()?;
        cmd!(shell, "tar -xf {file} -C {folder}").quiet().run()?;
        Ok(fs_err::remove_file(&file)?)
    }
}

pub fn clang(pin: &Pin) -> Result<PathBuf> {
    let major = pin.major();
    let named = std::env::var("THROUGHLINE_CLANG").ok().filter(|name| !name.is_empty());
    let name = named.unwrap_or(format!("clang-{major}"));
    which::which(&name).with_context(|| {
        format!("the programs are compiled by {name}: install that, or set THROUGHLINE_CLANG to a clang {major}")
    })
}

fn compile(
    clang: &Path,
    sources: &[PathBuf],
    out: &Path,
    flags: &[String],
) -> Result<Vec<PathBuf>> {
    let shell = Shell::new()?;
    fs_err::create_dir_all(out)?;
    let compile = |source: &PathBuf| {
        let ir = out.join(source.with_extension("ll").file_name().unwrap_or_default());
        cmd!(shell, "{clang} -O2 -S -emit-llvm -w {flags...} {source} -o {ir}").quiet().run()?;
        Ok(ir)
    };
    sources.iter().map(compile).collect()
}

/// Lua and the core of bzip2.
pub struct Corpus {
    folder: PathBuf,
    clang: PathBuf,
}

impl Corpus {
    pub fn fetch(pin: &Pin, offline: bool, folder: &Path) -> Result<Self> {
        let clang = clang(pin)?;
        fs_err::create_dir_all(folder)?;
        for archive in ARCHIVES {
            archive.unpack(offline, folder)?;
        }
        Ok(Self { folder: folder.to_owned(), clang })
    }

    /// Writes an `.ll` file for each source into `out`, and returns them.
    pub fn compile(&self, out: &Path, flags: &[String]) -> Result<Vec<PathBuf>> {
        let mut sources =
            Vec::from(BZIP2_CORE.map(|it| self.folder.join(format!("{BZIP2}/{it}.c"))));
        sources.extend(lua_sources(&self.folder)?);
        sources.sort();
        compile(&self.clang, &sources, out, flags)
    }

    /// All of it as one module, so that llc's start is not counted once a file.
    pub fn linked(&self, install: &Install, flags: &[String]) -> Result<String> {
        let mut files = self.compile(&self.folder.join("ir"), flags)?;
        // It has a second `main`.
        files.retain(|file| !file.ends_with("luac.ll"));
        let (shell, link) = (Shell::new()?, install.tool("llvm-link"));
        Ok(cmd!(shell, "{link} -S {files...}").read()?)
    }

    /// bzip2's Huffman coder, and `functions` more that each have `copies` of it inlined.
    pub fn repeated(&self, functions: usize, copies: usize) -> Result<String> {
        let call = |i| format!("  BZ2_hbMakeCodeLengths(lengths[{i}], counts[{i}], size, most);\n");
        let body = String::from_iter((0..copies).map(call));
        let parameters = "UChar **lengths, Int32 **counts, Int32 size, Int32 most";
        let function =
            |i| format!("__attribute__((flatten)) void f{i}({parameters}) {{\n{body}}}\n");
        let source =
            format!("#include \"huffman.c\"\n{}", String::from_iter((0..functions).map(function)));
        let (clang, bzip2) = (&self.clang, self.folder.join(BZIP2));
        let shell = Shell::new()?;
        Ok(cmd!(shell, "{clang} -O2 -S -emit-llvm -w -I {bzip2} -x c - -o -")
            .stdin(source)
            .read()?)
    }
}
