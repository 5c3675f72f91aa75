#![no_main]

libfuzzer_sys::fuzz_target!(|url: &str| {
    let body = oneloop_serve::fuzzing::answer(&oneloop_fuzz::TOWN, url);
    serde_json::from_slice::<serde_json::Value>(&body).unwrap();
});
