#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [source] = oneloop_fuzz::sources(bytes);
    if let Ok(task) = oneloop_strips::Task::from_toml(&source) {
        oneloop_fuzz::plan(&task);
    }
});
