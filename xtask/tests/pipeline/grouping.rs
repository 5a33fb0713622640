//! `cargo xtask unity`, with the real clang and its plugin, on libraries of two files.

use crate::checkout::{Checkout, assert_has};
use crate::groups::{LIST, patch_source};
use crate::skipping::skip;

/// A library's name, its two files, and a part of the reason why they cannot share a group.
/// All but the first compile together without a word.
const CLASHES: [[&str; 4]; 14] = [
    ["Twins", "static int twin;", "static int twin;", "redefinition of 'twin'"],
    [
        "Overload",
        "static int f(int) { return 1; }",
        "static int f(long) { return 2; } int b() { return f(0); }",
        "the declaration of f leaks",
    ],
    [
        "OverloadInTemplate",
        "struct S {}; static int f(int) { return 1; }",
        "static int f(long) { return 2; } template <class T> int g(T t) { return f(t); }\n\
         int b() { return g(0); }",
        "the declaration of f leaks",
    ],
    [
        "OverloadInHeader",
        "#include \"../Shared.h\"",
        "static int shared(long) { return 2; } int b() { return shared(0); }",
        "the declaration of shared leaks",
    ],
    [
        "Hidden",
        "namespace n { using T = char; }",
        "using T = long; namespace n { T b; }",
        "the declaration of n::T leaks",
    ],
    [
        "UsingNamespace",
        "#include \"../Shared.h\"\nusing namespace inner;",
        "#include \"../Shared.h\"\nstatic int f(long) { return 2; } int b() { return f(0); }",
        "`using namespace` leaks inner::f",
    ],
    [
        "UsingName",
        "#include \"../Shared.h\"\nusing inner::f;",
        "#include \"../Shared.h\"\nstatic int f(long) { return 2; } int b() { return f(0); }",
        "the declaration of f leaks",
    ],
    ["Linkage", "static int v;", "extern int v; int b() { return v; }", "both declare v"],
    [
        "Offered",
        "#include \"../Shared.h\"\nnamespace inner { static int measure(Box &) { return 1; } }",
        "#include \"../Shared.h\"\nint b(inner::Box box) { return inner::size(box); }",
        "a header's template calls its inner::measure",
    ],
    ["Macro", "#define FAST", "#ifdef FAST\nint b;\n#endif", "the macro FAST leaks"],
    [
        "SetFirst",
        "#define WIDE\n#include \"../Shared.h\"\n#undef WIDE",
        "#include \"../Shared.h\"",
        "a shared header depends on WIDE",
    ],
    [
        "SetLate",
        "#include \"../Shared.h\"",
        "#define WIDE\n#include \"../Shared.h\"",
        "a shared header depends on WIDE",
    ],
    ["Undefined", "#include \"../Shared.h\"\n#undef LIMIT", "int b;", "undefines LIMIT"],
    ["Pragma", "#pragma pack(1)", "struct B { char c; int i; } b;", "has a pragma"],
];

const SHARED: &str = "#pragma once
#define LIMIT 1
#ifdef WIDE
using Width = long;
#endif
int shared(int);
namespace inner {
int f(int);
struct Box {};
template <class T> struct List {};
int measure(const Box &);
template <class T> int size(T t) { return measure(t); }
}
namespace outer { using inner::List; }
";

/// What looks like a clash and is none.
const HARMLESS: [&str; 3] = [
    "#include <assert.h>\n#include \"../Shared.h\"\n#define DEBUG_TYPE \"a\"\nusing namespace inner;\n\
     int counter; static int own(int) { assert(LIMIT); return f(0); }",
    "#include <assert.h>\n#include \"../Shared.h\"\n#define DEBUG_TYPE \"b\"\nextern int counter;\n\
     static int own(long) { assert(LIMIT); return counter + inner::f(0); }\n\
     namespace outer { List<int> list; int b() { return own(0L); } }",
    "int c;",
];

fn checkout() -> Checkout {
    let pairs = CLASHES.iter().flat_map(|&[name, a, b, _]| [(name, "A", a), (name, "B", b)]);
    let harmless =
        ["A", "B", "C"].into_iter().zip(HARMLESS).map(|(file, text)| ("Harmless", file, text));
    let source = |(name, file, text)| (format!("{name}/{file}.cpp"), format!("{text}\n"));
    let files = Vec::from_iter(pairs.chain(harmless).map(source));
    let files = files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    let checkout = Checkout::with_sources(&Vec::from_iter(files.chain([("Shared.h", SHARED)])));
    checkout.write("throughline.toml", "profiles.dev.defines.TINY = true");
    checkout
}

fn read(checkout: &Checkout, list: &str) -> toml::Table {
    toml::from_str(&fs_err::read_to_string(checkout.path(list)).unwrap()).unwrap()
}

/// One test, since each checkout compiles the plugin.
#[test]
fn the_finder_parts_the_files_that_clash_and_groups_the_others() {
    let clang = which::which("clang++-22").ok().and_then(|it| it.canonicalize().ok());
    if !clang.is_some_and(|clang| clang.with_file_name("../include/clang/AST").exists()) {
        return skip("clang-headers");
    }
    let checkout = checkout();
    checkout
        .run(&["unity", "llvm/lib/Nothing"])
        .fails_with(&["compiles nothing in llvm/lib/Nothing"]);
    checkout.run(&["unity", "llvm/lib/More"]).ok();
    assert!(!checkout.last_log().contains("More/"), "{}", checkout.last_log());
    let targets = &read(&checkout, LIST)["targets"];
    for [name, .., reason] in CLASHES {
        assert!(targets[name].get("groups").is_none(), "{name} is grouped");
        assert_has(&targets[name]["alone"].to_string(), reason);
    }
    assert!(targets.get("Tiny").is_none());

    // A second run checks nothing anew.
    assert_has(&checkout.run(&["unity", "llvm/lib/More"]).ok(), "up to date");
    assert!(!checkout.last_log().contains("Checking ../"), "{}", checkout.last_log());

    // A vendor's layer gets only what ours lacks.
    checkout.write("throughline.toml", "layers = ['mine']\nprofiles.dev.defines.TINY = true");
    checkout.write("mine/series", "");
    checkout.run(&["unity"]).ok();
    let own = read(&checkout, "mine/unity/22.1.8.toml");
    assert_eq!(Vec::from_iter(own["targets"].as_table().unwrap().keys()), ["Tiny"]);

    // A patched file stays listed, and the others are checked without it.
    patch_source(&checkout, "Harmless/C.cpp", "int c;", "static int own(int) { return 0; }");
    assert_has(&checkout.run(&["unity"]).ok(), "up to date");
    checkout.run(&["unity", "--check"]).ok();
    let clash = ["unity", "--check", "-DCMAKE_CXX_FLAGS=-DCLASH"];
    checkout.run(&clash).fails_with(&["Tiny/Second.cpp: with First.cpp: redefinition of 'twin'"]);
    assert_eq!(read(&checkout, "mine/unity/22.1.8.toml"), own);

    assert_eq!(checkout.objects("Harmless", &[]), ["C.cpp.o", "Harmless-unity-0.cpp.o"]);
    assert_eq!(checkout.objects("Overload", &[]), ["A.cpp.o", "B.cpp.o"]);
}

#[test]
fn the_finder_says_what_it_needs() {
    let mut checkout = Checkout::new();
    let elsewhere =
        "[ \"$1\" = -print-resource-dir ] && echo /none/lib/clang/22 || exec \"$REAL\" \"$@\"";
    checkout.shadow("clang++-22", elsewhere);
    checkout.run(&["unity"]).fails_with(&["/none/include", "libclang-22-dev and llvm-22-dev"]);
}
