//! The programs are in `examples/`. This library only makes the Rust in the docs run as tests.

macro_rules! test_the_code_in {
    ($($page:ident: $file:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../", $file))]
        struct $page;
    )*};
}

test_the_code_in! {
    Readme: "README.md",
    Grids: "docs/grids.md",
    Routes: "docs/routes.md",
    Planning: "docs/planning.md",
}
