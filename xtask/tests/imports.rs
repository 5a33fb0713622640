//! The tool's stages import from each other in one direction only.

use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

#[test]
fn a_module_imports_only_from_those_listed_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let names = |pattern: &str, file: &Path| {
        let text = fs_err::read_to_string(file).unwrap();
        Vec::from_iter(Regex::new(pattern).unwrap().captures_iter(&text).map(|it| it[1].to_owned()))
    };
    let order = names(r"(?m)^mod (\w+);", &source.join("main.rs"));
    let mut imports = 0;
    for file in WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let top = Path::new(file.strip_prefix(&source).unwrap().iter().next().unwrap_or_default());
        let place = order.iter().position(|module| top.file_stem() == Some(module.as_ref()));
        let Some(place) = place.filter(|_| file.is_file()) else { continue };
        // A list, as in `crate::{a, b}`, gives an empty name, which no module has.
        for imported in names(r"\bcrate::(\w*)", &file) {
            assert!(order[..=place].contains(&imported), "{} imports `{imported}`", file.display());
            imports += 1;
        }
    }
    assert!(imports > order.len(), "only {imports} imports were found");
}
