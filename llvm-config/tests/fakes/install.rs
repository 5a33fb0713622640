//! A fake install, which starts as the fork and is then spoiled.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub const ABI_STAMP: &str = "Throughline ABI 3 on LLVM 22.1.8 with assertions";

pub struct Fake {
    pub prefix: PathBuf,
}

impl Fake {
    pub fn fork(prefix: PathBuf) -> Self {
        let fake = Self { prefix };
        fs::create_dir_all(fake.prefix.join("bin")).unwrap();
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/llvm-config.sh");
        std::os::unix::fs::symlink(script, fake.llvm_config()).unwrap();
        for (question, answer) in [
            ("--version", "22.1.8"),
            ("--prefix", "@"),
            ("--bindir", "@/bin"),
            ("--includedir", "@/include"),
            ("--libdir", "@/lib"),
            ("--cmakedir", "@/lib/cmake/llvm"),
            ("--assertion-mode", "ON"),
            ("--has-rtti", "NO"),
            ("--host-target", "x86_64-unknown-linux-gnu"),
            ("--targets-built", "AArch64 X86"),
            ("--components", "codegen core x86"),
            ("--cflags", "-I@/include  -D_GNU_SOURCE"),
            ("--cxxflags", "-I@/include -std=c++17   -fno-rtti -D_GNU_SOURCE -D_BITS=64"),
            ("--libnames codegen", "libLLVMCodeGen.a libLLVMCore.a libLLVMSupport.a"),
            ("--libnames core", "libLLVMCore.a libLLVMSupport.a"),
            ("--system-libs core", "-lrt -lm"),
        ] {
            fake.answer(question, answer);
        }
        // The fork's own header, so that a change to its wording cannot pass unseen.
        let abi = include_str!("../../../patches/overlay/llvm/include/llvm/Support/PluginABI.h");
        let (before, after) = abi.split_once("    LLVM_PLUGIN_STAMP_PREFIX \"").unwrap();
        let after = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let abi = format!("{before}LLVM_PLUGIN_STAMP_PREFIX \"3{after}");
        fake.write("include/llvm/Support/PluginABI.h", &abi)
            .write("include/llvm-c/Tags.h", "#define LLVM_TAGS_API_VERSION 2\n")
            .write("include/llvm/Config/llvm-config.h", "#define LLVM_VERSION_STRING \"22.1.8\"\n")
            .abi_breaking_checks(1)
            .library("libLLVMCodeGen.a", ABI_STAMP)
            .library("libLLVMCore.a", "Throughline C API 2");
        fake
    }

    pub fn stock(prefix: PathBuf) -> Self {
        let fake = Self::fork(prefix);
        fake.remove("include/llvm/Support/PluginABI.h").remove("include/llvm-c/Tags.h");
        fake.library("libLLVMCodeGen.a", "").library("libLLVMCore.a", "");
        fake
    }

    pub fn llvm_config(&self) -> PathBuf {
        self.prefix.join("bin/llvm-config")
    }

    /// `@` stands for the prefix.
    pub fn answer(&self, question: &str, answer: &str) -> &Self {
        let answer = answer.replace('@', self.prefix.to_str().unwrap());
        self.write(&format!("answers/{question}"), &format!("{answer}\n"))
    }

    pub fn abi_breaking_checks(&self, value: u8) -> &Self {
        let text = format!("#define LLVM_ENABLE_ABI_BREAKING_CHECKS {value}\n");
        self.write("include/llvm/Config/abi-breaking.h", &text)
    }

    pub fn library(&self, name: &str, strings: &str) -> &Self {
        self.write(&format!("lib/{name}"), &format!("!<arch>\n\0Throughline ABI \0{strings}\0code"))
    }

    pub fn write(&self, path: &str, text: &str) -> &Self {
        let path = self.prefix.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    pub fn remove(&self, path: &str) -> &Self {
        fs::remove_file(self.prefix.join(path)).unwrap();
        self
    }

    pub fn used_at(self, seconds: u64) -> Self {
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
        fs::File::open(&self.prefix).unwrap().set_modified(time).unwrap();
        self
    }
}
