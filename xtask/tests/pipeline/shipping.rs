//! `dist`, and `--prebuilt`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::Value;

use crate::checkout::{Checkout, Outcome, assert_has, patch};
use crate::servers::{response, serve_with};

/// Returns the archive's path, less its ending.
fn dist(checkout: &Checkout, flags: &[&str]) -> String {
    let output = checkout.run(&[&["dist"], flags].concat()).ok();
    let archive = checkout.path(output.lines().next().unwrap());
    archive.to_str().unwrap().strip_suffix(".tar.zst").unwrap().to_owned()
}

fn json(path: impl Into<PathBuf>) -> Value {
    serde_json::from_slice(&fs_err::read(path.into()).unwrap()).unwrap()
}

fn shell(checkout: &Checkout, script: &str) -> String {
    Outcome::of(checkout.command("sh").args(["-ec", script])).ok()
}

fn sums(checkout: &Checkout) -> String {
    shell(checkout, "cd dist; sha256sum *")
}

fn prebuilt(checkout: &Checkout, from: &Checkout) -> Outcome {
    checkout.run(&["build-llvm", "--prebuilt", from.path("dist").to_str().unwrap()])
}

#[test]
fn an_archive_holds_the_tools_and_says_what_they_are() {
    let checkout = Checkout::new();
    checkout.write("throughline.toml", "layers = ['mine']\nprofiles.dev.defines.VENDOR = 'v'");
    checkout.write("mine/series", "");
    checkout.write("mine/LICENSE", "The vendor's terms.");
    let stem = dist(&checkout, &[]);
    let archive = fs_err::File::open(format!("{stem}.tar.zst")).unwrap();
    tar::Archive::new(zstd::Decoder::new(archive).unwrap()).unpack(checkout.path("away")).unwrap();
    shell(&checkout, "mv away/* top; rm -r cache; cd dist; sha256sum -c SHA256SUMS");
    let checked = shell(&checkout, "cd top; sha256sum -c share/throughline/SHA256SUMS");
    for file in ["lib/Core.o", "llvm/LICENSE.TXT", "throughline/LICENSE", "layer-1/LICENSE"] {
        assert_has(&checked, &format!("{file}: OK"));
    }
    assert_has(&shell(&checkout, "test -L top/bin/llc-link; top/bin/llc-link"), "FAKE tags(");

    let patch_sha256 = &shell(&checkout, "sha256sum patches/edit.patch")[..64];
    let manifest = json(checkout.path("top/share/throughline/manifest.json"));
    assert_eq!(manifest["base"]["version"], "22.1.8");
    assert_eq!(manifest["patches"][0]["name"], "edit.patch");
    assert_eq!(manifest["patches"][0]["sha256"], patch_sha256);
    assert_eq!(manifest["defines"]["VENDOR"], "v");
    let version = fs_err::read_to_string(checkout.path("top/lib/ForkVersion.inc")).unwrap();
    assert_eq!(manifest["version"].to_string(), version.trim());

    let sbom = json(checkout.path("top/share/throughline/sbom.cdx.json"));
    assert_eq!(sbom, json(format!("{stem}.cdx.json")));
    assert_eq!(sbom["components"][0]["version"], "22.1.8");
    assert_eq!(sbom["components"][0]["components"][0]["hashes"][0]["content"], patch_sha256);
}

#[test]
fn other_checkouts_and_caches_give_the_same_bytes() {
    let (first, mut second) = (Checkout::new(), Checkout::new());
    dist(&first, &[]);
    // This one has another umask, and a work folder with a past.
    second.shadow("ninja", r#"umask 077; exec "$REAL" "$@""#);
    second.write("patches/overlay/llvm/lib/Gone/Gone.txt", "");
    second.run(&["build-llvm", "--project", "llvm", "-D", "VENDOR=past"]).ok();
    fs_err::remove_dir_all(second.path("patches/overlay")).unwrap();
    second.build().ok();
    fs_err::create_dir(second.prefix().join("__pycache__")).unwrap();
    fs_err::write(second.prefix().join("__pycache__/a.pyc"), "").unwrap();
    dist(&second, &[]);
    assert_eq!(sums(&first), sums(&second));

    let third = Checkout::new();
    dist(&third, &["--prebuilt", first.path("dist").to_str().unwrap()]);
    assert_eq!(sums(&first), sums(&third));
}

#[test]
fn a_builders_path_stops_the_archive() {
    let checkout = Checkout::new();
    for path in [checkout.path("cache/work/x"), checkout.path("patches")] {
        let define = format!("VENDOR={}", path.display());
        checkout
            .run(&["dist", "-D", &define])
            .fails_with(&["lib/defines holds the builder's path"]);
        assert!(checkout.names_in("dist").is_empty());
    }
}

#[test]
fn a_prebuilt_archive_takes_the_place_of_a_build() {
    let (vendor, mut user) = (Checkout::new(), Checkout::new());
    dist(&vendor, &[]);
    dist(&vendor, &["--profile", "release"]);
    user.shadow("cmake", "exit 1");
    user.shadow("clang++-22", "exit 1");
    assert_has(&prebuilt(&user, &vendor).ok(), "FAKE tags(");
    user.builds_right();
    assert_eq!(user.installed("defines"), "ON ");
    assert!(user.compiled().is_empty() && user.names_in("cache/sources").is_empty());

    let folder = vendor.path("");
    let server = serve_with(move |request, mut stream| {
        stream
            .write_all(&response("200 OK", &fs_err::read(folder.join(&request.path[1..])).unwrap()))
            .unwrap();
    });
    user.write("throughline.toml", "profile = 'release'");
    let from_url = ["build-llvm", "--prebuilt", &format!("{server}/dist/")];
    user.run(&[&from_url[..], &["--offline"]].concat()).fails_with(&["because of --offline"]);
    user.run(&from_url).ok();
    assert_eq!(user.installed("defines"), "OFF ");
}

#[test]
fn it_says_why_no_archive_matches() {
    let (vendor, user) = (Checkout::new(), Checkout::new());
    prebuilt(&user, &vendor).fails_with(&["no usable SHA256SUMS"]);
    vendor.write("patches/overlay/llvm/Theirs.txt", "");
    dist(&vendor, &["--profile", "release"]);
    user.write("patches/edit.patch", patch("two", "edited"));
    user.write("patches/late.patch", patch("edited", "late"));
    user.write("patches/series", "edit.patch\nlate.patch\n");
    prebuilt(&user, &vendor).fails_with(&[
        "the patch edit.patch differs",
        "it lacks the patch late.patch",
        "it also has the file llvm/Theirs.txt",
        "the define LLVM_ENABLE_ASSERTIONS is `OFF` there and `ON` here",
        "drop --prebuilt to build",
    ]);
    assert!(user.compiled().is_empty() && user.names_in("cache/installs").is_empty());
}

#[test]
fn a_damaged_misnamed_or_oversized_archive_is_not_installed() {
    let (vendor, user) = (Checkout::new(), Checkout::new());
    let (other, stem) = (dist(&vendor, &["--profile", "release"]), dist(&vendor, &[]));
    let relist = "cd dist; sha256sum throughline* >SHA256SUMS";
    let refused = |script: String, cause: &str| {
        shell(&vendor, &script);
        prebuilt(&user, &vendor).fails_with(&[cause]);
        assert!(user.names_in("cache/installs").is_empty());
        dist(&vendor, &[]);
    };
    refused(format!("truncate -s -9 '{stem}.tar.zst'"), "is damaged: its SHA-256");
    refused(format!("cp '{other}.tar.zst' '{stem}.tar.zst'; {relist}"), "it is misnamed");
    let understate = r#"sed -i 's/\("unpacked_bytes": \).*/\12048/'"#;
    refused(format!("{understate} '{stem}.manifest.json'; {relist}"), "the limit of 2.00 KiB");

    shell(&vendor, r"sed -i '1s/^/\xef\xbb\xbf/; s/$/\r\n/' dist/SHA256SUMS");
    prebuilt(&user, &vendor).ok();
    user.builds_right();
}

/// An `llvm-tags` that prints `word`, and holds the paths of its own source and of a crate's.
fn write_reader(checkout: &Checkout, word: &str) {
    let main =
        format!("fn main() {{ println!(\"{word} {{}} {{}}\", file!(), fastrand::u8(..1)); }}");
    let package = "package = { name = 'llvm-tags', edition = '2024' }\ndependencies.fastrand = '2'";
    checkout.write("llvm-tags/src/main.rs", main);
    checkout.write("llvm-tags/Cargo.toml", package);
    checkout.write("Cargo.toml", "workspace = { members = ['llvm-tags', 'gone'], resolver = '3' }");
    let lock = include_str!("../../carried/Cargo.lock.in");
    let fastrand = lock.split("[[package]]").find(|it| it.contains("name = \"fastrand\"")).unwrap();
    let reader = "name = 'llvm-tags'\nversion = '0.0.0'\ndependencies = ['fastrand']";
    checkout
        .write("Cargo.lock", format!("version = 4\n[[package]]{fastrand}[[package]]\n{reader}\n"));
}

#[test]
fn the_reader_is_built_once_and_shipped_with_its_crates() {
    let (first, second) = (Checkout::new(), Checkout::new());
    for checkout in [&first, &second] {
        write_reader(checkout, "first");
    }
    let stem = dist(&first, &["--offline"]);
    dist(&second, &["--offline"]);
    assert_eq!(sums(&first), sums(&second));
    let sbom = json(format!("{stem}.cdx.json"));
    let fastrand = &sbom["components"][2];
    assert_eq!(fastrand["licenses"][0]["expression"], "Apache-2.0 OR MIT");
    let lock = fs_err::read_to_string(first.path("Cargo.lock")).unwrap();
    assert_has(&lock, &format!("checksum = {}", fastrand["hashes"][0]["content"]));
    let texts = format!(
        "share/throughline/licenses/crates/fastrand-{}",
        fastrand["version"].as_str().unwrap()
    );
    assert!(first.prefix().join(texts).join("LICENSE-MIT").exists());

    let prefix = first.prefix();
    first.write("Cargo.lock", lock + "[[package]]\nname = 'unrelated'\nversion = '1.0.0'\n");
    assert_eq!(first.prefix(), prefix);
    first.write("Cargo.toml", "workspace.resolver = '3'\nprofile.release.opt-level = 1");
    first.run(&["prefix"]).fails_with(&["no install matches"]);

    let build = || second.run(&["build-llvm", "--offline"]).ok();
    second.write("patches/edit.patch", patch("two", "edited"));
    assert!(!build().contains("Building llvm-tags"));
    write_reader(&second, "second");
    build();
    let printed = Outcome::of(&mut second.command(second.prefix().join("bin/llvm-tags"))).ok();
    assert_eq!(printed, "second llvm-tags/src/main.rs 0\n");
}

#[test]
fn compiled_code_does_not_depend_on_where_the_cache_is() {
    let (first, mut second) = (Checkout::new(), Checkout::new());
    fs_err::create_dir(second.path("ailleurs é")).unwrap();
    fs_err::os::unix::fs::symlink("ailleurs é", second.path("link")).unwrap();
    second.set("THROUGHLINE_CACHE", second.path("link"));
    for checkout in [&first, &second] {
        checkout.write("throughline.toml", "profiles.dev = { flags = '-g', defines.TINY = true }");
        dist(checkout, &[]);
    }
    assert_eq!(sums(&first), sums(&second));
    let library = fs_err::read(first.prefix().join("lib/libTiny.a")).unwrap();
    assert_has(&String::from_utf8_lossy(&library), "\0src/llvm/lib/Tiny/First.cpp\0");
}

#[test]
fn the_bill_of_materials_has_valid_urls_and_direct_dependencies() {
    let checkout = Checkout::new();
    fs_err::rename(checkout.path("patches/edit.patch"), checkout.path("patches/50% [v2] é:.patch"))
        .unwrap();
    checkout.write("patches/series", "50% [v2] é:.patch\n");
    write_reader(&checkout, "word");
    let package = "package = { name = 'llvm-tags', edition = '2024' }\n\
                   dependencies = { fastrand = '2', crc32fast = '1' }";
    checkout.write("llvm-tags/Cargo.toml", package);
    checkout.write("Cargo.lock", include_str!("../../carried/Cargo.lock.in"));

    let sbom = json(format!("{}.cdx.json", dist(&checkout, &["--offline"])));
    let url = &sbom["components"][0]["pedigree"]["patches"][0]["diff"]["url"];
    assert_eq!(url, "50%25%20%5Bv2%5D%20%C3%A9%3A.patch");
    let name =
        |it: &Value| it.as_str().unwrap().split('@').next().unwrap().replace("pkg:cargo/", "");
    let edges = sbom["dependencies"].as_array().unwrap().iter().map(|it| {
        let direct = Vec::from_iter(it["dependsOn"].as_array().unwrap().iter().map(name));
        format!("{}: {}", name(&it["ref"]), direct.join(" "))
    });
    let expected = [
        "llvm-tags: crc32fast fastrand",
        "cfg-if: ",
        "crc32fast: cfg-if",
        "fastrand: ",
        "throughline: llvm llvm-tags",
    ];
    assert_eq!(Vec::from_iter(edges), expected);
}

#[test]
fn a_compiler_cache_can_tell_the_compilers_of_two_installs_apart() {
    let checkout = Checkout::new();
    let added = "+install(PROGRAMS llc.sh DESTINATION bin RENAME throughline-cc)\n";
    let line = " install(PROGRAMS llc.sh DESTINATION bin RENAME llc)\n";
    let next =
        include_str!("../fake-upstream/llvm/CMakeLists.txt").split(&line[1..]).nth(1).unwrap();
    let hunk = format!("@@ -30,2 +30,3 @@\n{line}{added} {}\n", next.lines().next().unwrap());
    checkout.write(
        "patches/cc.patch",
        format!("--- a/llvm/CMakeLists.txt\n+++ b/llvm/CMakeLists.txt\n{hunk}"),
    );
    checkout.write("patches/series", "edit.patch\ncc.patch\n");
    let [first, second] = ["first", "second"].map(|word| {
        checkout.write("patches/edit.patch", patch("two", word));
        let stem = dist(&checkout, &[]);
        shell(
            &checkout,
            &format!("mkdir {word}; tar xf '{stem}.tar.zst' -C {word} --strip-components=1"),
        );
        let file = checkout.path(&format!("{word}/bin/throughline-cc"));
        (fs_err::metadata(&file).unwrap().modified().unwrap(), fs_err::read(file).unwrap())
    });
    assert!(first.0 != second.0 && first.1 != second.1);
}
