//! The benchmarks are in `benches/`. This library only runs the manual's Rust code as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../", $path))]
            mod $name {}
        )*

        #[test]
        fn every_page_with_rust_code_is_listed() {
            let docs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs")).unwrap();
            for path in docs.map(|entry| entry.unwrap().path()) {
                let has_code = std::fs::read_to_string(&path).is_ok_and(|p| p.contains("```rust"));
                assert!(!has_code || [$($path),*].iter().any(|page| path.ends_with(page)), "{path:?}");
            }
        }
    };
}

pages! {
    readme: "README.md",
    input: "docs/input.md",
    levels: "docs/levels.md",
    library: "docs/library.md",
    moves: "docs/moves.md",
}
