//! Finds the file that holds what was stripped from a program, as debuggers do.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use object::{Object, ObjectKind};

use crate::elf::parse_object;
use crate::error::Result;
use crate::section::UNLOADED;

/// Where distributions install debug files.
pub const DEBUG_FOLDER: &str = "/usr/lib/debug";

/// What a search for a debug file came to.
#[derive(Default)]
#[non_exhaustive]
pub struct DebugFile {
    /// For [`TagFile::parse_with`](crate::TagFile::parse_with).
    pub bytes: Option<Vec<u8>>,
    /// The name in the program's `.gnu_debuglink`.
    pub linked_name: Option<PathBuf>,
    /// The files that have the name, and are of another build.
    pub of_other_builds: Vec<PathBuf>,
}

impl DebugFile {
    /// Looks by build ID in each of `folders`. Then it looks by `.gnu_debuglink` beside `path`, in
    /// `.debug` there, and under that folder's path in each of `folders`.
    ///
    /// It does not look if the `program` has both its tags and its symbols.
    pub fn find(path: &Path, program: &[u8], folders: &[PathBuf]) -> Result<Self> {
        let (program, mut search) = (parse_object(program)?, Self::default());
        let is_whole =
            program.section_by_name(UNLOADED).is_some() && program.symbol_table().is_some();
        if is_whole || program.kind() == ObjectKind::Relocatable {
            return Ok(search);
        }
        let id = program.build_id()?;
        let has_id = |bytes: &[u8]| {
            id.is_some() && parse_object(bytes).is_ok_and(|file| file.build_id() == Ok(id))
        };
        if let Some([first, rest @ ..]) = id {
            let rest = String::from_iter(rest.iter().map(|byte| format!("{byte:02x}")));
            let name = format!(".build-id/{first:02x}/{rest}.debug");
            search.look_at(folders.iter().map(|folder| folder.join(&name)), has_id);
        }
        if let Some((name, checksum)) = program.gnu_debuglink()? {
            let name = Path::new(OsStr::from_bytes(name));
            let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
            let home = real.parent().unwrap_or(&real);
            let below_root = home.strip_prefix("/").unwrap_or(home);
            let global = folders.iter().map(|folder| folder.join(below_root));
            let places = [home.to_owned(), home.join(".debug")].into_iter().chain(global);
            let paths = places.map(|place| place.join(name)).filter(|other| *other != real);
            search.look_at(paths, |bytes| has_id(bytes) || crc32fast::hash(bytes) == checksum);
            search.linked_name = Some(name.to_owned());
        }
        Ok(search)
    }

    fn look_at(&mut self, paths: impl Iterator<Item = PathBuf>, fits: impl Fn(&[u8]) -> bool) {
        for path in paths.filter(|path| path.is_file()) {
            if self.bytes.is_some() {
                return;
            }
            match std::fs::read(&path) {
                Ok(bytes) if fits(&bytes) => self.bytes = Some(bytes),
                Ok(_) => self.of_other_builds.push(path),
                Err(_) => {}
            }
        }
    }
}
