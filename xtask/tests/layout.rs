//! The fork's core includes no header of a feature, and its parts include one another one way.

use std::path::{Path, PathBuf};

/// A part may include the private headers of those before it.
const PARTS: [&str; 4] = ["Storage", "Audit", "Propagation", "Emission"];

/// The headers of the core that the manual names, which are not in its folders.
const PUBLIC: [&str; 10] = [
    "llvm-c/Tags.h",
    "llvm/CodeGen/AsmPrinterHook.h",
    "llvm/CodeGen/MachineReasonScope.h",
    "llvm/CodeGen/MachineTagScope.h",
    "llvm/CodeGen/TagIndex.h",
    "llvm/IR/CarriedKinds.h",
    "llvm/IR/IRTagHooks.h",
    "llvm/IR/TagPolicies.h",
    "llvm/IR/TagSet.h",
    "llvm/Support/PluginABI.h",
];

fn overlay() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../patches/overlay/llvm")
}

fn files_below(folder: &str) -> Vec<String> {
    let walk = walkdir::WalkDir::new(overlay().join(folder)).into_iter().map(Result::unwrap);
    let files = walk.filter(|entry| entry.file_type().is_file());
    files.map(|it| it.path().strip_prefix(overlay()).unwrap().display().to_string()).collect()
}

fn part_of(path: &str) -> Option<usize> {
    PARTS.iter().position(|part| path.contains(&format!("Core/{part}/")))
}

fn may_include(file: &str, header: &str) -> bool {
    if header.contains("..") || header.contains("Features/") {
        return false;
    }
    if overlay().join("include").join(header).exists() {
        return header.starts_with("llvm/Throughline/Core/") || PUBLIC.contains(&header);
    }
    part_of(header) <= part_of(file)
}

#[test]
fn the_core_includes_no_feature_and_no_later_part() {
    let mut files = files_below("lib/Throughline/Core");
    files.extend(files_below("include/llvm/Throughline/Core"));
    files.extend(PUBLIC.map(|header| format!("include/{header}")));
    let mut faults = Vec::new();
    for file in &files {
        let text = std::fs::read_to_string(overlay().join(file)).unwrap();
        let includes = text.lines().filter_map(|line| line.strip_prefix("#include "));
        let headers = includes.filter_map(|rest| rest.split(['"', '<', '>']).nth(1));
        faults
            .extend(headers.filter(|it| !may_include(file, it)).map(|it| format!("{file}: {it}")));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_way_to_a_feature_or_a_later_part_is_refused() {
    let file = "lib/Throughline/Core/Audit/TagAudit.cpp";
    assert!(may_include(file, "Core/Storage/Sets.h"));
    for header in [
        "Features/Loops/LoopTagTracker.h",
        "llvm/Throughline/Features/Loops/Hooks.h",
        "llvm/IR/StableIDs.h",
        "Core/Propagation/FoldedParts.h",
        "../Propagation/FoldedParts.h",
    ] {
        assert!(!may_include(file, header), "{header}");
    }
}

#[test]
fn all_of_the_forks_library_code_is_in_the_core_or_a_feature() {
    let is_placed = |file: &String| {
        let below = file.strip_prefix("lib/Throughline/").unwrap_or_default();
        below == "CMakeLists.txt" || below.starts_with("Core/") || below.starts_with("Features/")
    };
    let strays = Vec::from_iter(files_below("lib").into_iter().filter(|file| !is_placed(file)));
    assert_eq!(strays, [""; 0]);
}
