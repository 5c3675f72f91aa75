#![no_main]

use oneloop_strips::{Task, parse_plan};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [domain, problem, plan] = oneloop_fuzz::sources(bytes);
    if let (Ok(task), steps) = (Task::from_pddl(&domain, &problem), parse_plan(&plan)) {
        let _ = steps.map(|steps| task.validate(&steps));
        oneloop_fuzz::plan(&task);
    }
});
