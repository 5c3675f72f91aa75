#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = text.parse::<oneloop_solve::Priority>() {
        assert!(!error.to_string().is_empty());
    }
});
