//! The programs and libraries that a build needs from this machine.

mod capacity;
pub mod environment;
pub mod packages;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

pub use self::capacity::{cores, jobs_for, memory};
use self::packages::Package;
use crate::request::config::Config;
use crate::request::pin::Pin;

pub const TRIPLE: &str = env!("HOST_TRIPLE");

/// LLVM's own minimum, from `llvm/CMakeLists.txt`.
const OLDEST_CMAKE: [u32; 2] = [3, 20];

/// Each has the define that asks for it, its header and its Debian package.
const LIBRARIES: [[&str; 3]; 2] =
    [["LLVM_ENABLE_ZLIB", "zlib.h", "zlib1g-dev"], ["LLVM_ENABLE_ZSTD", "zstd.h", "libzstd-dev"]];

/// The defines that lead CMake to libraries where the compiler does not look.
const LIBRARY_HINTS: [&str; 4] = ["CMAKE_PREFIX_PATH", "CMAKE_SYSROOT", "ZLIB_", "zstd_"];

pub struct Requirement {
    /// A program or a header.
    pub name: String,
    pub package: Package,
    pub found: Option<PathBuf>,
    /// A build works without it, but takes longer.
    pub optional: bool,
}

pub struct Host {
    pub cmake: PathBuf,
    pub ninja: PathBuf,
    pub c_compiler: PathBuf,
    pub compiler: PathBuf,
    /// The first line of the compiler's `--version`.
    pub compiler_identity: String,
    /// An `llvm-tblgen` of exactly the pinned version.
    pub tablegen: Option<PathBuf>,
}

fn version_text(program: &Path) -> Option<String> {
    let shell = Shell::new().ok()?;
    cmd!(shell, "{program} --version").env("LC_ALL", "C").ignore_stderr().read().ok()
}

fn find(names: &[&str], accept: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    names.iter().filter_map(|name| which::which(name).ok()).find(|path| accept(path))
}

fn is_recent_cmake(path: &Path) -> bool {
    let text = version_text(path).unwrap_or_default();
    let numbers = text.split([' ', '.']).filter_map(|part| part.parse::<u32>().ok());
    numbers.take(2).ge(OLDEST_CMAKE)
}

pub fn requirements(pin: &Pin, config: &Config) -> Vec<Requirement> {
    let major = pin.major();
    let need = |program: &str, package: Package, found: Option<PathBuf>| Requirement {
        name: program.to_owned(),
        package,
        found,
        optional: false,
    };
    let named = |package: &str| Package::Named(package.to_owned());
    let plain =
        |program: &str, package: &str| need(program, named(package), find(&[program], |_| true));
    let of_any_llvm = |program: &str, package: &'static str| {
        let others = packages::majors_by_preference(major).map(|it| format!("{program}-{it}"));
        let mut names =
            [format!("{program}-{major}"), program.to_owned()].into_iter().chain(others);
        let found = names.find_map(|name| which::which(name).ok());
        need(program, Package::OfAnyLlvm(package, major), found)
    };
    let tablegen =
        find(&[&format!("llvm-tblgen-{major}"), "llvm-tblgen"], |it| has_version(it, pin));
    let tablegen =
        need("llvm-tblgen", Package::OfThisLlvm(format!("llvm-{major}"), major), tablegen);
    let mut needs = vec![
        need("cmake 3.20 or newer", named("cmake"), find(&["cmake"], is_recent_cmake)),
        plain("ninja", "ninja-build"),
        match &config.compiler {
            Some(name) => plain(name, &name.replace("clang++", "clang")),
            None => of_any_llvm("clang++", "clang"),
        },
        Requirement { optional: true, ..tablegen },
        Requirement { optional: true, ..of_any_llvm("ld.lld", "lld") },
        plain("git", "git"),
        plain("python3", "python3"),
    ];
    needs.extend(config.launchers.programs().map(|program| plain(program, program)));
    let is_hint = |name: &String| LIBRARY_HINTS.iter().any(|hint| name.starts_with(hint));
    let compiler = needs[2].found.clone();
    for [define, header, package] in LIBRARIES {
        if !config.defines.contains_key(define) && !config.defines.keys().any(is_hint) {
            needs.push(need(header, named(package), find_header(header, compiler.as_deref())));
        }
    }
    if config.projects.contains("clang") {
        let package = Package::OfThisLlvm(format!("libclang-rt-{major}-dev"), major);
        needs.push(need("clang's run-time libraries", package, clang_runtimes(pin)));
    }
    needs
}

/// The resource folder of the system's clang of the pinned major version, if it has them.
pub fn clang_runtimes(pin: &Pin) -> Option<PathBuf> {
    let major = pin.major().to_string();
    let programs = [format!("clang-{major}"), "clang".to_owned()];
    let programs = programs.into_iter().filter_map(|name| which::which_all(name).ok()).flatten();
    // Not the clang of an install of ours, which has copies.
    let stock = programs.filter(|program| !program.with_file_name("throughline-cc").exists());
    let mut folders = stock.filter_map(|program| {
        Some(PathBuf::from(duct::cmd!(program, "-print-resource-dir").read().ok()?))
    });
    folders.find(|folder| folder.ends_with(&major) && folder.join("include/sanitizer").is_dir())
}

/// Starts the compiler only for a header that is not in the usual place.
fn find_header(name: &str, compiler: Option<&Path>) -> Option<PathBuf> {
    let usual = Path::new("/usr/include").join(name);
    if usual.exists() {
        return Some(usual);
    }
    let probe = duct::cmd!(compiler?, "-xc", "-E", "-H", "-").stdout_null().stderr_capture();
    let probe =
        environment::without_stray_variables(probe.stdin_bytes(format!("#include <{name}>")));
    let included = String::from_utf8(probe.run().ok()?.stderr).ok()?;
    included.lines().filter_map(|line| line.strip_prefix(". ")).next_back().map(PathBuf::from)
}

impl Host {
    /// Fails with the line that installs what is missing.
    pub fn find(pin: &Pin, config: &Config) -> Result<Self> {
        let needs = requirements(pin, config);
        ensure!(!lacks_essentials(&needs), packages::missing_message(&needs));
        let [cmake, ninja, compiler, tablegen] =
            std::array::from_fn::<_, 4, _>(|index| needs[index].found.clone());
        let compiler = compiler.unwrap_or_default();
        let identity = version_text(&compiler)
            .with_context(|| format!("{} --version fails", compiler.display()))?;
        Ok(Self {
            cmake: cmake.unwrap_or_default(),
            ninja: ninja.unwrap_or_default(),
            c_compiler: c_compiler_beside(&compiler),
            compiler_identity: identity.lines().next().unwrap_or_default().to_owned(),
            compiler,
            tablegen,
        })
    }

    /// This and `has_lld` start the compiler, so a run with nothing to build does not ask.
    pub fn is_clang(&self) -> Result<bool> {
        let probe = tempfile::tempdir()?;
        let tool = cc::Build::new()
            .cpp(true)
            .compiler(&self.compiler)
            .host(TRIPLE)
            .target(TRIPLE)
            .opt_level(0)
            .out_dir(probe.path())
            .cargo_metadata(false)
            .cargo_warnings(false)
            .try_get_compiler()?;
        Ok(tool.is_like_clang())
    }

    pub fn has_lld(&self) -> Result<bool> {
        let (shell, compiler) = (Shell::new()?, &self.compiler);
        Ok(cmd!(shell, "{compiler} -fuse-ld=lld -Wl,--version").ignore_stderr().read().is_ok())
    }
}

/// The folder with the unpatched tools of the pinned version, to compare with.
pub fn stock_tools(pin: &Pin) -> Result<PathBuf> {
    let major = pin.major();
    let llc =
        find(&[&format!("llc-{major}")], |path| has_version(path, pin)).with_context(|| {
            format!(
                "this needs a stock llc-{major} of version {}: install llvm-{major}",
                pin.version
            )
        })?;
    Ok(fs_err::canonicalize(llc)?.with_file_name(""))
}

fn has_version(program: &Path, pin: &Pin) -> bool {
    version_text(program)
        .is_some_and(|text| text.split_whitespace().any(|word| word == pin.version))
}

/// It is of the same version, since it is of the same install.
pub fn clang_tablegen_beside(tablegen: &Path) -> Option<PathBuf> {
    Some(tablegen.canonicalize().ok()?.with_file_name("clang-tblgen")).filter(|it| it.exists())
}

fn c_compiler_beside(compiler: &Path) -> PathBuf {
    let name = compiler.file_name().unwrap_or_default().to_string_lossy();
    compiler
        .with_file_name(name.replace("clang++", "clang").replace("g++", "gcc").replace("c++", "cc"))
}

pub fn lacks_essentials(needs: &[Requirement]) -> bool {
    needs.iter().any(|need| need.found.is_none() && !need.optional)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_compiler_finds_a_header_that_is_not_in_the_usual_place() {
        let compiler = which::which("cc").unwrap();
        let compiler = Some(compiler.as_path());
        assert!(find_header("stdarg.h", compiler).unwrap().is_file());
        assert_eq!(find_header("no-such-header.h", compiler), None);
    }

    #[test]
    fn a_library_is_required_unless_the_profile_decides_about_it() {
        let pin = Pin { version: "22.1.8".into(), commit: String::new(), sources: Vec::new() };
        let packages = |define: &str| {
            let mut config = Config::built_in("release").unwrap();
            config.defines.insert(define.to_owned(), "OFF".to_owned());
            let needs = requirements(&pin, &config).into_iter().filter(|need| !need.optional);
            Vec::from_iter(
                needs.map(|need| need.package.to_string()).filter(|it| it.ends_with("-dev")),
            )
        };
        assert_eq!(packages("OTHER"), ["zlib1g-dev", "libzstd-dev"]);
        assert_eq!(packages("LLVM_ENABLE_ZSTD"), ["zlib1g-dev"]);
        assert!(packages("CMAKE_PREFIX_PATH").is_empty());
    }

    #[test]
    fn the_c_compiler_matches_the_cpp_one() {
        for (cpp, c) in [("/b/clang++-22", "/b/clang-22"), ("/g++/g++", "/g++/gcc"), ("c++", "cc")]
        {
            assert_eq!(c_compiler_beside(Path::new(cpp)), Path::new(c));
        }
    }
}
