//! The libraries of a choice of components, and the lines that make Cargo link them.

use std::path::{Path, PathBuf};

use crate::query::bad_answer;
use crate::{Component, Error, Llvm, Reason, Refusal, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    Static,
    Shared,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Library {
    /// As `-l` takes it.
    pub name: String,
    pub linkage: Linkage,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Libraries {
    /// LLVM's folder, then those of system libraries that it names by path.
    pub folders: Vec<PathBuf>,
    /// Each comes before those that it needs.
    pub llvm: Vec<Library>,
    /// What LLVM needs from the system, its C++ library last.
    pub system: Vec<Library>,
}

impl Library {
    fn shared(name: &str) -> Self {
        Self { name: name.to_owned(), linkage: Linkage::Shared }
    }

    fn from_file(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_prefix("lib")?;
        match name.strip_suffix(".a") {
            Some(name) => Some(Self { name: name.to_owned(), linkage: Linkage::Static }),
            None => Some(Self::shared(name.rsplit_once(".so")?.0)),
        }
    }
}

impl Libraries {
    /// What [`Llvm::link`] prints.
    pub fn cargo_lines(&self) -> Vec<String> {
        let search = |folder: &PathBuf| format!("rustc-link-search=native={}", folder.display());
        let mut lines = Vec::from_iter(self.folders.iter().map(search));
        for Library { name, linkage } in self.llvm.iter().chain(&self.system) {
            lines.push(match linkage {
                // Bundling would copy hundreds of megabytes into the rlib.
                Linkage::Static => format!("rustc-link-lib=static:-bundle={name}"),
                Linkage::Shared => format!("rustc-link-lib=dylib={name}"),
            });
        }
        // The loader would otherwise take the system's libLLVM, which has the same name.
        if let Some(folder) = self.folders.first()
            && self.llvm.iter().any(|library| library.linkage == Linkage::Shared)
        {
            lines.push(format!("rustc-link-arg=-Wl,-rpath,{}", folder.display()));
        }
        lines.iter().map(|line| format!("cargo::{line}")).collect()
    }
}

impl Llvm {
    /// Tells Cargo to link these components. Call it after compiling a shim that needs them.
    pub fn link(&self, components: &[Component]) -> Result<()> {
        for line in self.libraries(components)?.cargo_lines() {
            println!("{line}");
        }
        Ok(())
    }

    /// They are static, unless the install's own tools use a shared LLVM. No component means all.
    pub fn libraries(&self, components: &[Component]) -> Result<Libraries> {
        if let Some(unknown) = components.iter().find(|one| !self.components().contains(one)) {
            let (prefix, component) = (self.prefix().to_owned(), unknown.clone());
            return Err(Error::NoComponent { prefix, component });
        }
        let names = Vec::from_iter(components.iter().map(Component::name)).join(" ");
        self.ask_for_libraries(&names).map_err(|reason| {
            let llvm_config = self.config.0.clone();
            Error::Refused(Box::new(Refusal { llvm_config, origin: self.origin(), reason }))
        })
    }

    fn ask_for_libraries(&self, components: &str) -> Result<Libraries, Reason> {
        // Unlike `--ldflags` and `--libfiles`, this answer holds no folder, and so no space.
        let llvm = self.config.parse(&format!("--libnames {components}"), |names| {
            names.split_whitespace().map(|name| Library::from_file(name.as_ref())).collect()
        })?;
        let (mut folders, mut system) = (vec![self.lib_dir().to_owned()], Vec::new());
        let question = format!("--system-libs {components}");
        for entry in system_entries(&self.config.ask(&question)?) {
            if let Some(name) = entry.strip_prefix("-l") {
                system.push(Library::shared(name));
            } else {
                let path = Path::new(&entry);
                system.push(Library::from_file(path).ok_or_else(|| bad_answer(&question, &entry))?);
                folders.extend(path.parent().map(Path::to_owned));
            }
        }
        let uses_libcxx = self.cxx_flags().options.iter().any(|flag| flag == "-stdlib=libc++");
        system.push(Library::shared(if uses_libcxx { "c++" } else { "stdc++" }));
        Ok(Libraries { folders, llvm, system })
    }
}

/// Each entry is `-lname` or an absolute path, so any other word continues a path.
fn system_entries(answer: &str) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for word in answer.split_inclusive(' ') {
        match entries.last_mut() {
            Some(entry) if !word.starts_with("-l") && !word.starts_with('/') => *entry += word,
            _ => entries.push(word.to_owned()),
        }
    }
    entries.iter().map(|entry| entry.trim().to_owned()).filter(|entry| !entry.is_empty()).collect()
}
