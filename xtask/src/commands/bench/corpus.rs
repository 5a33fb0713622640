//! Lua and the core of bzip2, fetched and compiled to optimized IR.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::fetch;
use crate::install::Install;
use crate::request::pin::Pin;

struct Archive {
    places: [&'static str; 2],
    sha256: &'static str,
}

const ARCHIVES: [Archive; 2] = [
    Archive {
        places: [
            "apt:pool/main/l/lua5.4/lua5.4_5.4.4.orig.tar.gz",
            "https://www.lua.org/ftp/lua-5.4.4.tar.gz",
        ],
        sha256: "164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61",
    },
    Archive {
        places: [
            "apt:pool/main/b/bzip2/bzip2_1.0.8.orig.tar.gz",
            "https://sourceware.org/pub/bzip2/bzip2-1.0.8.tar.gz",
        ],
        sha256: "ab5a03176ee106d3f0fa90e381da478ddae405918153cca248e682cd0c4a2269",
    },
];
const LUA: &str = "lua-5.4.4/src";
const BZIP2: &str = "bzip2-1.0.8";
const BZIP2_CORE: [&str; 5] = ["blocksort", "bzlib", "compress", "decompress", "huffman"];

pub struct Corpus {
    folder: PathBuf,
    clang: PathBuf,
}

impl Corpus {
    pub fn fetch(pin: &Pin, offline: bool, folder: &Path) -> Result<Self> {
        let major = pin.major();
        let clang = which::which(format!("clang-{major}"))
            .with_context(|| format!("the corpus is compiled by clang-{major}: install that"))?;
        let (shell, file) = (Shell::new()?, folder.join("download"));
        fs_err::create_dir_all(folder)?;
        for Archive { places: [first, second], sha256 } in ARCHIVES {
            let get = |place| {
                fetch::download(place, &file, offline)
                    .and_then(|()| fetch::verify(&file, &[sha256]))
            };
            get(first).or_else(|_| get(second)).with_context(|| format!("cannot get {second}"))?;
            cmd!(shell, "tar -xf {file} -C {folder}").quiet().run()?;
            fs_err::remove_file(&file)?;
        }
        Ok(Self { folder: folder.to_owned(), clang })
    }

    /// Writes an `.ll` file for each source into `out`, and returns them.
    pub fn compile(&self, out: &Path, flags: &[String]) -> Result<Vec<PathBuf>> {
        let mut sources =
            Vec::from(BZIP2_CORE.map(|it| self.folder.join(format!("{BZIP2}/{it}.c"))));
        let lua = fs_err::read_dir(self.folder.join(LUA))?.flatten().map(|entry| entry.path());
        sources.extend(lua.filter(|path| path.extension().is_some_and(|end| end == "c")));
        sources.sort();
        let (shell, clang) = (Shell::new()?, &self.clang);
        fs_err::create_dir_all(out)?;
        let compile = |source: &PathBuf| {
            let ir = out.join(source.with_extension("ll").file_name().unwrap_or_default());
            cmd!(shell, "{clang} -O2 -S -emit-llvm -w {flags...} {source} -o {ir}")
                .quiet()
                .run()?;
            Ok(ir)
        };
        sources.iter().map(compile).collect()
    }

    /// All of it as one module, so that llc's start is not counted once a file.
    pub fn linked(&self, install: &Install) -> Result<String> {
        let mut files = self.compile(&self.folder.join("ir"), &[])?;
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
