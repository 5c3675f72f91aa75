//! How much memory work may take, and how much this process holds.

use std::sync::LazyLock;

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Half of what the machine or its container has, as for the command.
pub(crate) static DEFAULT_LIMIT: LazyLock<usize> = LazyLock::new(|| {
    let machine = System::new().ok().map(|mut system| {
        system.refresh_memory();
        system.total_memory()
    });
    let container = of_this_process(Process::cgroup_limits).flatten().map(|it| it.total_memory);
    let least = machine.into_iter().chain(container).filter(|&bytes| bytes > 0).min();
    (least.unwrap_or(4 << 30) / 2) as usize
});

/// In bytes; zero where that is not known.
pub(crate) fn resident() -> usize {
    of_this_process(Process::memory).unwrap_or(0) as usize
}

fn of_this_process<T>(read: impl FnOnce(&Process) -> T) -> Option<T> {
    let (id, mut system) = (sysinfo::get_current_pid().ok()?, System::new().ok()?);
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory);
    system.process(id).map(read)
}
