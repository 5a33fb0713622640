//! A CycloneDX 1.5 bill of materials. It has no serial number or time, which would vary.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::install::manifest::{Hashed, Manifest};
use crate::install::reader::{self, Crate};

const LICENSE: &str = env!("CARGO_PKG_LICENSE");
const ESCAPED_IN_URLS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/');

pub fn cyclonedx(manifest: &Manifest) -> String {
    let (inputs, licenses) = (&manifest.inputs, json!([{ "expression": LICENSE }]));
    let files = |kind: &str, files: &[Hashed]| -> Vec<Value> {
        let file = |it: &Hashed| json!({ "type": "file", "group": kind, "name": it.name, "hashes": sha256(&it.sha256) });
        // Two layers may hold the same patch, and components must differ.
        let mut seen = BTreeSet::new();
        files.iter().filter(|it| seen.insert((&it.name, &it.sha256))).map(file).collect()
    };
    let patch = |it: &Hashed| {
        let url = utf8_percent_encode(&it.name, ESCAPED_IN_URLS).to_string();
        json!({ "type": "unofficial", "diff": { "url": url } })
    };
    let mut components = vec![json!({
        "type": "application",
        "bom-ref": "llvm",
        "name": "llvm-project",
        "version": inputs.base.version,
        "licenses": licenses,
        "purl": format!("pkg:github/llvm/llvm-project@{}", inputs.base.commit),
        "cpe": format!("cpe:2.3:a:llvm:llvm:{}:*:*:*:*:*:*:*", inputs.base.version),
        "pedigree": { "patches": inputs.patches.iter().map(patch).collect::<Vec<_>>() },
        "components": ([files("patches", &inputs.patches), files("overlay", &inputs.overlay)].concat()),
    })];
    let mut parts = vec!["llvm"];
    let mut dependencies = Vec::new();
    if inputs.reader.is_some() {
        // A manifest lists its programs only as the users of crates.
        let is_there = |name: &&str| manifest.crates.iter().any(|it| it.dependents.contains(*name));
        let programs = Vec::from_iter(reader::PROGRAMS.into_iter().filter(is_there));
        parts.extend(&programs);
        components.extend(programs.iter().map(|name| {
            json!({
                "type": "application",
                "bom-ref": name,
                "name": name,
                "version": inputs.throughline,
                "licenses": licenses,
            })
        }));
        components.extend(manifest.crates.iter().map(library));
        let crates =
            manifest.crates.iter().map(|it| (purl(it), format!("{} {}", it.name, it.version)));
        let programs = programs.into_iter().map(|name| (name.to_owned(), name.to_owned()));
        for (reference, name) in programs.chain(crates) {
            let direct = manifest.crates.iter().filter(|it| it.dependents.contains(&name));
            let direct = Vec::from_iter(direct.map(purl));
            dependencies.push(json!({ "ref": reference, "dependsOn": direct }));
        }
    }
    dependencies.push(json!({ "ref": "throughline", "dependsOn": parts }));
    let bom = json!({
        "bomFormat": "CycloneDX",
        "specVersion": "1.5",
        "version": 1,
        "metadata": { "component": {
            "type": "application",
            "bom-ref": "throughline",
            "name": "throughline",
            "version": format!("{}+{}", inputs.throughline, manifest.key),
            "description": manifest.version,
            "licenses": licenses,
        } },
        "components": components,
        "dependencies": dependencies,
    });
    format!("{bom:#}\n")
}

fn library(it: &Crate) -> Value {
    let mut component = json!({
        "type": "library",
        "bom-ref": purl(it),
        "name": it.name,
        "version": it.version,
        "purl": purl(it),
    });
    if let Some(license) = &it.license {
        // Older crates write `MIT/Apache-2.0`.
        component["licenses"] = json!([{ "expression": license.replace('/', " OR ") }]);
    }
    if let Some(checksum) = &it.sha256 {
        component["hashes"] = sha256(checksum);
    }
    component
}

fn purl(it: &Crate) -> String {
    format!("pkg:cargo/{}@{}", it.name, it.version.replace('+', "%2B"))
}

fn sha256(content: &str) -> Value {
    json!([{ "alg": "SHA-256", "content": content }])
}
