//! `cargo xtask bench projects`: real projects, by their own build files and their own tests.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::corpus::{ZSTD, ZSTD_FOLDER};
use crate::install::Install;

const WITH_IDS: &str = "-mllvm -assign-ids";

struct Builder<'a> {
    install: &'a Install,
    folder: &'a Path,
    jobs: String,
}

impl Builder<'_> {
    fn shell_in(&self, folder: &str) -> Result<Shell> {
        let shell = Shell::new()?;
        shell.change_dir(self.folder.join(folder));
        shell.set_var("CC", self.install.tool("throughline-cc"));
        Ok(shell)
    }

    /// Both are built at one path, which the code may hold. Leaves the tagged one built.
    fn compare(&self, what: &str, build: impl Fn(&str) -> Result<PathBuf>) -> Result<()> {
        let shell = self.shell_in("")?;
        let [objcopy, reader] = ["llvm-objcopy", "llvm-tags"].map(|name| self.install.tool(name));
        let code_of = |program: &Path| -> Result<Vec<u8>> {
            cmd!(shell, "{objcopy} -O binary -j .text -j .rodata {program} code").quiet().run()?;
            Ok(shell.read_binary_file("code")?)
        };
        let plain = code_of(&build("")?)?;
        let program = build(WITH_IDS)?;
        ensure!(code_of(&program)? == plain, "{what}: IDs change the code");
        let records = cmd!(shell, "{reader} dump --kind ir.id {program}").read()?.lines().count();
        println!(
            "{what}: the same {} bytes of code and data, with {} IDs",
            plain.len(),
            records - 1
        );
        Ok(())
    }

    fn zstd(&self) -> Result<()> {
        ZSTD.unpack(false, self.folder)?;
        let (shell, jobs) = (self.shell_in(ZSTD_FOLDER)?, &self.jobs);
        self.compare("zstd with LTO", |flags| {
            shell.remove_path("out")?;
            let choices = [
                "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON",
                // Its files ask for a CMake from before that variable applied to clang.
                "-DCMAKE_POLICY_DEFAULT_CMP0069=NEW",
                "-DZSTD_BUILD_TESTS=ON",
                "-DZSTD_BUILD_SHARED=OFF",
                "-DZSTD_LEGACY_SUPPORT=OFF",
            ];
            let configure = cmd!(shell, "cmake -G Ninja -S build/cmake -B out {choices...}");
            configure.env("CFLAGS", flags).quiet().ignore_stdout().run()?;
            ensure!(shell.read_file("out/build.ninja")?.contains("-flto"), "CMake left out LTO");
            cmd!(shell, "ninja -C out -j {jobs} zstd").quiet().ignore_stdout().run()?;
            Ok(shell.current_dir().join("out/programs/zstd"))
        })?;
        cmd!(shell, "ninja -C out -j {jobs} datagen fuzzer").quiet().ignore_stdout().run()?;
        shell.change_dir("out");
        cmd!(shell, "ctest --output-on-failure -R playTests").quiet().run()?;
        cmd!(shell, "tests/fuzzer -s1 -i200 --no-big-tests").quiet().ignore_stderr().run()?;
        println!("zstd passes playTests and 200 rounds of its fuzzer");
        Ok(())
    }

    fn make_lua(&self, flags: &str) -> Result<PathBuf> {
        let (shell, jobs) = (self.shell_in("lua")?, &self.jobs);
        let compiler = self.install.tool("throughline-cc");
        let own =
            [format!("MYCFLAGS=-DLUA_USE_LINUX {flags}"), format!("MYLDFLAGS=-Wl,-E {flags}")];
        let make = cmd!(shell, "make -B -j {jobs} lua CC={compiler} MYLIBS=-ldl {own...}");
        make.quiet().ignore_stdout().run()?;
        Ok(shell.current_dir().join("lua"))
    }

    fn test_lua(&self) -> Result<()> {
        // That mode leaves out the tests that need Lua's internal test library.
        let shell = self.shell_in("lua/testes")?;
        let output = cmd!(shell, "../lua -e _U=true all.lua").ignore_stderr().read()?;
        ensure!(output.contains("final OK"), "Lua's tests did not finish");
        Ok(())
    }

    fn lua(&self, source: &Path) -> Result<()> {
        let (shell, source) = (self.shell_in("")?, std::path::absolute(source)?);
        cmd!(shell, "cp -R {source} lua").quiet().run()?;
        self.compare("Lua with ASan", |ids| self.make_lua(&format!("-fsanitize=address {ids}")))?;
        self.test_lua()?;

        self.make_lua(&format!("-fprofile-generate=profiles {WITH_IDS}"))?;
        self.test_lua()?;
        let merger = self.install.tool("llvm-profdata");
        cmd!(shell, "{merger} merge lua/testes/profiles -o lua/tests.profdata").quiet().run()?;
        let with_profile =
            |ids: &str| self.make_lua(&format!("-fprofile-use=tests.profdata {ids}"));
        self.compare("Lua with a profile", with_profile)?;
        self.test_lua()?;
        println!("Lua passes its tests with ASan, while it is profiled, and with that profile");
        Ok(())
    }
}

pub fn run(install: &Install, lua: &Path, jobs: usize) -> Result<()> {
    ensure!(install.tool("clang").exists(), "this needs --profile toolchain");
    let folder = tempfile::tempdir()?;
    let builder = Builder { install, folder: folder.path(), jobs: jobs.to_string() };
    builder.lua(lua)?;
    builder.zstd()
}
